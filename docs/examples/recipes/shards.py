import normeval


def score_shards(client, paths, policies):
    """One report for files that every worker of a dask.distributed Client can read."""
    loaded = [normeval.load_policy(policy) for policy in policies]

    def score_shard(path):
        return normeval.evaluate(normeval.read(path, names="all"), policies=loaded)

    return sum(client.gather(client.map(score_shard, paths, pure=False)))

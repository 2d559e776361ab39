import normeval

POLICY = normeval.load_policy("squad-official")


def metrics(row):
    return normeval.qa_metrics(row["prediction"], row["answers"], POLICY)


def score_dataset(dataset):
    return dataset.map(metrics)


def score_frame(frame):
    return frame.assign(**frame.apply(metrics, axis="columns", result_type="expand"))

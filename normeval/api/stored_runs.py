"""When the scores in per-example files may be compared, and under what they are scored again."""

import shlex
from collections.abc import Iterator, Sequence

from normeval.base.errors import InputError, Notice, excerpt
from normeval.metrics.row import as_given
from normeval.policy.catalogue import shipped_policies
from normeval.policy.loader import load_shipped
from normeval.policy.model import Policy
from normeval.policy.signature import Signature
from normeval.readers.stored_scores import StoredScores, list_text
from normeval.scoring.results.tables import KeptTable

# A spreadsheet may have saved the scores with fewer digits.
_SAME_SCORE = 1e-6


def check_alike(old: StoredScores, new: StoredScores, policy: str) -> Iterator[Notice]:
    """Refuse two files' scores under one name, if they were not made in one way."""
    cure = f"Write both files again with the same options, as in: {_command_to_write_again(old)}"
    if policy in old.signatures and policy in new.signatures:
        then, now = (Signature.parse(own.signatures[policy]) for own in (old, new))
        if differences := then.rule_differences(now):
            raise InputError(
                f"{old.label} and {new.label} have different signatures under '{policy}' "
                f"({'; '.join(differences)}), so their scores do not compare. {cure}"
            )
        if differences := then.version_differences(now):
            yield Notice(
                "other-versions",
                f"{policy}: the files were scored with other versions ({'; '.join(differences)}), "
                "which can move a score.",
            )
        return
    for golds, normalized in old.normalized_golds[policy].items():
        if (other := new.normalized_golds[policy].get(golds, normalized)) != normalized:
            raise InputError(
                f"'{policy}' made {normalized:.60} of {golds:.60} in {old.label}, but {other:.60} "
                f"in {new.label}, so it changed and the scores do not compare. {cure}"
            )
    unsigned = " and ".join(own.label for own in (old, new) if policy not in own.signatures)
    yield Notice(
        "no-signature",
        f"There is no signature in {unsigned}, so a change to '{policy}' or to the settings may "
        f"pass for a change in the answers. {cure}",
    )


def can_be_checked_by_scoring(old: StoredScores, new: StoredScores) -> bool:
    """Whether one file has no signature, and the other's tell how to score both again."""
    signed = [file for file in (old, new) if file.signatures]
    if len(signed) != 1 or set(old.policies()) != set(new.policies()):
        return False
    return all(
        _is_shipped(signed[0], name)
        and policy_of(signed[0], name)
        and Signature.parse(text).settings.na_threshold is None
        for name, text in signed[0].signatures.items()
    )


def policy_of(file: StoredScores, name: str) -> Policy | None:
    """The shipped policy that made the file's scores under this name, if one did."""
    if name not in shipped_policies():
        return None
    shipped = load_shipped(name)
    if name in file.signatures and Signature.parse(file.signatures[name]).digest != shipped.digest:
        return None
    return shipped


def policies_to_score_under(files: Sequence[StoredScores]) -> list[Policy]:
    """Those that the files name. A shipped one that has changed is refused by `check_rules`."""
    policies = {}
    for file in files:
        for name in file.policies():
            if not _is_shipped(file, name):
                raise InputError(
                    f"{file.label} was scored under a policy '{name}' that is not a shipped one. "
                    "Pass its file with -p, so that both runs are scored alike."
                )
            policies[name] = load_shipped(name)
    return list(policies.values())


def abstentions_in(files: Sequence[StoredScores]) -> tuple[str, ...]:
    """The --no-answer phrases with which the files were scored."""
    settings = {
        Signature.parse(signature).settings.no_answer
        for file in files
        for signature in file.signatures.values()
    }
    if len(settings) > 1:
        raise InputError(
            f"{' and '.join(file.label for file in files)} were scored with different abstentions. "
            "Give the ones for both with --no-answer."
        )
    return settings.pop() if settings else ()


def check_rules(file: StoredScores, policies: Sequence[Policy]) -> None:
    """Refuse to score a file again under a policy that has only the name of its own."""
    for name, text in file.signatures.items():
        then = Signature.parse(text)
        if then.settings.na_threshold is not None:
            raise InputError(
                f"{file.label} was scored with no-answer probabilities, which it does not hold. "
                "Score the other run with its own --na-probs, the same --na-threshold and "
                "--per-example, and compare the two files."
            )
        for policy in (own for own in policies if own.name == name):
            now = Signature.parse(policy.signature)._replace(settings=then.settings)
            if differences := then.rule_differences(now):
                raise InputError(
                    f"'{name}' is not the policy under which {file.label} was scored "
                    f"({'; '.join(differences)} here). Pass that one with -p or, to take the "
                    f"present one, write the file again: {_command_to_write_again(file)}"
                )


def check_scores(file: StoredScores, table: KeptTable) -> None:
    """Refuse scores that were made anew under the file's own policy, and differ from its own."""
    scored, name = table.scored, table.scored.policy.name
    if name not in file.policies(table.dataset):
        return
    stored = file.scorer(table.dataset, table.system, scored.policy).score_batch(scored.batch)
    for metric in (column for column in scored.columns if column in stored.columns):
        pairs = enumerate(zip(stored.column(metric), scored.column(metric), strict=True))
        if rows := [(row, a, b) for row, (a, b) in pairs if abs(a - b) > _SAME_SCORE]:
            row, then, now = rows[0]
            raise InputError(
                f"Scored again under '{name}', {file.label} does not give its stored scores: the "
                f"{metric} of id {excerpt(scored.batch.ids[row])} is {now:.4g}, not {then:.4g} "
                f"({len(rows):,} in all). {_cure(file)}"
            )


def check_golds(file: StoredScores, table: KeptTable) -> None:
    """A looser policy gives right answers the same scores, but makes other texts of their golds."""
    scored, name = table.scored, table.scored.policy.name
    for given, golds in zip(scored.batch.answers, scored.golds, strict=True):
        key, normalized = list_text(list(map(as_given, given))), list_text(golds)
        if (stored_golds := file.normalized_golds[name].get(key, normalized)) != normalized:
            raise InputError(
                f"Scored again under '{name}', {file.label} does not give its stored golds: "
                f"{key:.60} becomes {normalized:.60}, not {stored_golds:.60}. {_cure(file)}"
            )


def _is_shipped(file: StoredScores, name: str) -> bool:
    is_users = name in file.signatures and Signature.parse(file.signatures[name]).is_users
    return name in shipped_policies() and not is_users


def _cure(file: StoredScores) -> str:
    return (
        "It was made with another policy of that name, another release, --no-answer or --na-probs. "
        "Pass the same -p and --no-answer or, to take the present ones, write the file again: "
        + _command_to_write_again(file)
    )


def _command_to_write_again(file: StoredScores) -> str:
    """With all the options that the file tells. Capitals stand for what it does not."""
    words = ["normeval", "score", file.path]
    for name in file.policies():
        words += ["-p", name if _is_shipped(file, name) else "POLICY.yaml"]
    for signature in list(file.signatures.values())[:1]:  # The settings are those of the run.
        phrases, threshold = Signature.parse(signature).settings
        words += [word for phrase in phrases for word in ("--no-answer", phrase)]
        if threshold is not None:
            words += ["--na-probs", "PROBABILITIES.json", "--na-threshold", str(threshold)]
    if file.has_samples:
        words.append("--samples")
    return shlex.join([*words, "--per-example", "NEW.jsonl"])

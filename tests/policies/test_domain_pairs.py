"""Model-labelled pairs that must, or must not, match under each domain policy."""

import json
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

import normeval

HERE = Path(__file__).parent
load_policy = cache(normeval.load_policy)


def listed_pairs():
    for line in (HERE.parent / "cases" / "pairs.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        yield row["policy"], row["prediction"], row["gold"], row["match"]


def chained_pairs():
    """In POLICY.txt, `a == b == c` all match, and no two of `a != b != c` do."""
    for path in sorted((HERE / "domain_pairs").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if " == " in line:
                first, *others = line.split(" == ")
                yield from ((path.stem, other, first, True) for other in others)
            elif not line.startswith("# "):
                assert " != " in line, line
                yield from (
                    (path.stem, *pair, False) for pair in combinations(line.split(" != "), 2)
                )


@pytest.mark.parametrize(
    ("name", "prediction", "gold", "match"), [*listed_pairs(), *chained_pairs()]
)
def test_pair(name, prediction, gold, match):
    policy = load_policy(name)
    verdict = normeval.score(prediction, [gold], policy=policy).exact_match
    assert verdict == match, (policy.normalize(prediction), policy.normalize(gold))

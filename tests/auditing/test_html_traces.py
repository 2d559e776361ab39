"""What an open row shows: the match in a long answer, each step's edits, and the gold to trace."""

from random import Random

import pytest

import normeval
from normeval.report.html.long_texts import edits, split_at_matches
from normeval.report.html.rows import credited_groups
from normeval.report.html.traces import Tracers
from normeval.scoring.scorer import Scorer


@pytest.mark.parametrize(
    ("policy", "prediction", "gold", "marked"),
    [
        ("squad-official", "The river is the NILE.", "the Nile", ["NILE."]),
        ("squad-official", "Curie it was, Marie Curie", "Marie Curie", ["Marie Curie"]),
        ("squad-official", "One of the best of them", "Bank of England", []),
        ("squad-official", "Oslo, or not Oslo", "Oslo", ["Oslo,", "Oslo"]),
        ("squad-numeric", "There were twenty five of them", "25", ["twenty five"]),
        ("llm", "<think>Is it Bern?</think> It is **Bern**", "Bern", ["**Bern**"]),
        ("multilingual", "中国的首都是北京。", "北京", ["北京"]),
        ("raw", "", "x", []),
    ],
)
def test_the_words_that_become_the_gold_are_marked(policy, prediction, gold, marked):
    pieces = split_at_matches(Scorer(normeval.load_policy(policy)), prediction, gold)
    assert "".join(pieces) == prediction
    assert pieces[1::2] == marked


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("The War of The Roses", "the war of the roses", "Roses>roses The>the War>war"),
        ("a rose is a rose", "rose is rose", "a>"),
        ("some twenty five roses", "some 25 roses", "twenty five>25"),
        ("two  spaces", "two spaces", ""),
    ],
)
def test_edits_are_distinct_and_those_about_the_gold_come_first(before, after, expected):
    assert " ".join(map(">".join, edits(before, after, ["roses"]))) == expected


def credited(audit):
    for group in credited_groups(audit.results, Tracers(())):
        for row in group.rows:
            yield group.filters[0]["step"], row.describe()["traces"]


def test_a_share_is_traced_against_the_gold_that_it_came_from():
    audit = normeval.audit(["oslo city"], [["Oslo City", "oslo city."]])
    golds = {step: trace["gold"] for step, [trace] in credited(audit)}
    assert golds == {"lowercase": "Oslo City", "remove_punctuation": "oslo city."}


def test_a_step_whose_work_another_did_first_is_traced_without_that_one():
    policy = {"name": "twice", "steps": ["casefold", "lowercase"]}
    traces = dict(credited(normeval.audit(["OSLO"], ["oslo"], policy)))["lowercase"]
    assert [(trace["title"], trace["stages"]) for trace in traces] == [
        ("Under twice", [("casefold", "oslo", None)]),
        ("With only lowercase", [("lowercase", "oslo", None)]),
    ]


@pytest.mark.parametrize(
    ("policy", "baseline"),
    [("squad-official", None), ("open-domain", None), ("open-domain", "squad-official")],
)
def test_every_row_that_is_listed_for_a_step_shows_that_step(policy, baseline):
    random = Random(1)
    words = "The the a U.S. us Two 2 two café Cafe cafe, well-known (well known) 1,000 1000"

    def text():
        return " ".join(random.choices(words.split(), k=random.randint(1, 3)))

    golds = [[text() for _ in range(3)] for _ in range(60)]
    rows = list(credited(normeval.audit([text() for _ in golds], golds, policy, baseline=baseline)))
    steps = [
        (step, {name for own in traces for name, *_ in own["stages"]}) for step, traces in rows
    ]
    assert len(steps) > 50
    assert [step for step, shown in steps if step not in shown and "." not in step] == []

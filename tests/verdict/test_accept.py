import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import normeval
from normeval.language.answer import REVISION, Answer
from normeval.scoring.scorer import Scorer
from normeval.steps.extraction.choices import ExtractChoice
from normeval.steps.values.units import Units
from normeval.verdict.catalogue import GUARDS, TOLERANCES
from normeval.verdict.judging import Judge
from normeval.verdict.match import cached_gold
from normeval.verdict.reading import Reading
from normeval.verdict.tolerances.numbers import without_number_marks

WORDS = ["Oslo", "not", "the", "a", "of", "5", "May", "1990", "km", "II", "J.", "West", "wasOslo1"]
WORDS += ["or", "cities", "city", "$5", "base", "ball", "baseball", "Dave", "David"]
WORDS += ["is wrong", "nicht", "oder", "maybe", ". Sorry, I meant", "I cannot say if", ","]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)


def policy(parent="open-domain", **rule):
    return normeval.load_policy({"extends": parent, "accept": rule})


def accepted(prediction, golds, **rule):
    return bool(normeval.score(prediction, golds, policy(**rule)).accepted)


def test_the_default_is_exact_match_and_changes_no_digest():
    explicit = policy("squad-official", metric="exact_match", threshold=1, tolerate=[], guards=[])
    assert explicit.digest == normeval.load_policy("squad-official").digest
    assert [accepted(text, "Oslo") for text in ("oslo", "in Oslo")] == [True, False]


def test_the_digest_follows_the_guards_but_not_their_order():
    lists = (["names", "numbers"], ["numbers", "names"], ["names"])
    first, reordered, other = (policy(guards=guards).digest for guards in lists)
    assert first == reordered != other


def test_a_child_overrides_key_by_key():
    parent, child = normeval.load_policy("llm").accept, policy("llm", threshold=1, guards=[]).accept
    assert (child.metric, child.tolerate) == (parent.metric, parent.tolerate)
    assert (child.threshold, child.guards) == (1, ())


def test_a_misspelt_guard_gets_a_suggestion():
    with pytest.raises(normeval.PolicyError, match="Did you mean 'numbers'"):
        policy(guards=["number"])


@pytest.mark.parametrize(
    ("metric", "value"), [("precision", 0.25), ("recall", 0.5), ("f1", 1 / 3)], ids=str
)
def test_the_threshold_is_the_least_accepted_value(metric, value):
    pair = ("red green blue pink", "red black")
    assert accepted(*pair, metric=metric, threshold=value)
    assert not accepted(*pair, metric=metric, threshold=value + 0.01)


def test_rounding_does_not_cost_a_row_on_the_threshold():
    pair = ("b c d", "b c d e f")
    assert normeval.score(*pair).f1 < 0.75
    assert accepted(*pair, metric="f1", threshold=0.75)


def test_each_gold_is_tried_and_not_only_the_one_with_the_best_f1():
    assert accepted("red green blue", ["red green blue pink", "red"], metric="recall")


def test_the_metric_and_the_guards_must_hold_for_the_same_gold():
    rule = {"metric": "recall", "threshold": 0.5, "guards": ["numbers"]}
    assert not accepted("Apollo 12", ["Apollo 11", "moon landing"], **rule)


@pytest.mark.parametrize(("prediction", "gold"), [("C", "C++"), ("", "Oslo"), ("Oslo", [])])
def test_llm_rejects(prediction, gold):
    assert not normeval.score(prediction, gold, "llm").accepted


def test_a_guard_accepts_nothing_new():
    assert not normeval.score("Oslo ", "Oslo", policy("raw", guards=["numbers"])).accepted


def test_guards_work_on_character_tokens():
    rule = {"metric": "f1", "threshold": 0.5, "guards": ["numbers"]}
    characters = {"steps": [], "scoring": {"tokens": "characters"}, "accept": rule}
    verdicts = [normeval.score(text, "2008年", characters).accepted for text in ("2008", "2009年")]
    assert verdicts == [1, 0]


@settings(derandomize=True, deadline=None)
@given(phrases, st.lists(phrases, min_size=1, max_size=3))
def test_a_rule_is_met_if_any_gold_meets_it(prediction, golds):
    # Two golds that are offered with "or" between them are no hedge.
    assume(" or " not in prediction)
    alone = [normeval.score(prediction, gold, "llm").accepted for gold in golds]
    assert normeval.score(prediction, golds, "llm").accepted == max(alone)


@settings(derandomize=True, deadline=None)
@given(phrases, phrases)
def test_the_rule_changes_no_other_metric(prediction, gold):
    loose, plain = (normeval.score(prediction, gold, name) for name in ("llm", "open-domain"))
    assert loose._replace(accepted=0) == plain._replace(accepted=0)


@settings(derandomize=True, deadline=None)
@given(phrases, st.lists(phrases, min_size=1, max_size=3), st.sampled_from([0.3, 0.5, 1]))
def test_the_shortcuts_for_recall_equal_the_plain_path(prediction, golds, threshold):
    scorer = Scorer(policy("llm", threshold=threshold))
    row = scorer.prepare(prediction, golds)
    quick, plain = (Judge(scorer.policy.accept, scorer.measurer) for _ in range(2))
    plain.is_word_recall = False
    assert quick.verdict(row) == plain.verdict(row)


@settings(derandomize=True)
@given(st.lists(st.integers(0, 40).map(str)))
def test_looking_words_up_equals_indexing_them(words):
    prediction = Reading("", Answer(""), words)
    for word in map(str, range(41)):
        assert prediction.positions(word) == [n for n, each in enumerate(words) if each == word]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.lists(st.sampled_from([*"5x-/%°$€<≥~≈.", "1939", "45", "th"]), min_size=1)))
def test_respelling_the_marked_words_equals_respelling_all(pieces):
    words = list(map("".join, pieces))
    expected = " ".join(map(without_number_marks, words)).split()
    assert TOLERANCES["number_forms"].respell(words) == expected


def test_a_guard_with_a_later_revision_reaches_the_digest_of_its_rules_alone():
    expected = {"names": GUARDS["names"].revision, "answer": REVISION}
    assert policy(guards=["names"]).accept.behaviour()["revisions"] == expected
    assert policy(void=["names"]).accept.behaviour()["revisions"] == expected
    assert policy(metric="f1").accept.behaviour() == {"metric": "f1"}


@pytest.mark.parametrize(
    ("step", "rule"),
    [(ExtractChoice, {"guards": ["choices"]}), (Units, {"guards": ["numbers"]})],
    ids=["choices", "numbers"],
)
def test_a_step_that_a_guard_relies_on_reaches_the_digest(step, rule, monkeypatch):
    before = policy("raw", **rule).digest
    monkeypatch.setattr(step, "revision", step.revision + 1)
    assert policy("raw", **rule).digest != before


def test_only_a_rule_that_compares_formulas_names_their_libraries():
    assert policy(tolerate=["equal_values"]).accept.libraries == ("math-verify", "sympy")
    assert policy(tolerate=["rounding"]).accept.libraries == ()


@pytest.mark.parametrize(
    ("prediction", "expected"),
    [
        ("Oslo", (True, "exact_match", "oslo")),
        ("It is in Norway.", (True, "threshold_met", "Norway")),
        ("Not Norway.", (False, "negated", "Norway")),
        ("Bergen", (False, "below_threshold", None)),
    ],
)
def test_a_verdict_names_its_reason_and_gold(prediction, expected):
    assert normeval.judge(prediction, ["Norway", "oslo"], "llm")[:3] == expected


@pytest.mark.parametrize(
    ("prediction", "gold", "keeps_credit"),
    [
        ("Oslo or Bergen", "Oslo", False),
        ("not Mary", "Mary Wollstonecraft Godwin Shelley", False),
        ("Mary Smith, Jane Austen", "Mary Shelley", False),
        ("Mary", "Mary Wollstonecraft Godwin Shelley", True),
        ("Spain", "Spain and Portugal", True),
        ("Portugal, Spain", "Spain and Portugal", True),
        ("to be or not to be", "To be, or not to be", True),
    ],
)
def test_void_guards_take_every_score_however_small(prediction, gold, keeps_credit):
    assert normeval.score(prediction, gold, "open-domain").f1 > 0
    score = normeval.score(prediction, gold, policy(void=["negation", "hedges", "guesses"]))
    assert any(score) == keeps_credit


@pytest.mark.parametrize(
    ("prediction", "accepted"),
    [("no less than 5", True), ("up to 5", False), ("no more than 5", False)],
)
def test_the_guard_reads_bounds_without_number_forms(prediction, accepted):
    rule = {"metric": "recall", "threshold": 0.3, "guards": ["opposites"]}
    policy = {"extends": "open-domain", "accept": rule}
    assert normeval.judge(prediction, "at least 5", policy).accepted == accepted


def test_a_policy_with_no_verdict_loads_no_guard():
    program = "import normeval, sys; normeval.score('a', 'b'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "normeval.verdict.rule" in loaded
    assert {"normeval.verdict.catalogue", "babel", "numpy", "regex"}.isdisjoint(loaded)


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f"])
@pytest.mark.parametrize(
    ("prediction", "gold", "reason"),
    [
        ("It is not Milan.", "Milan", "negated"),
        ("Milan or Turin", "Milan", "hedged"),
        ("The fee is not $500", "$500", "negated"),
        ("It is Turin. Sorry, I meant Milan.", "Turin", "withdrawn"),
    ],
)
def test_guards_read_every_kind_of_space(prediction, gold, reason, space):
    rule = normeval.load_policy("llm").accept.options()
    without_extraction = {"extends": "open-domain", "accept": rule}
    assert normeval.judge(prediction.replace(" ", space), gold, without_extraction).reason == reason


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u202f"])
@pytest.mark.parametrize(
    ("name", "prediction", "gold"),
    [
        ("llm", "Milan [1]", "Milan"),
        ("llm-reward", "Final answer: 12 500 km", "12,500 km"),
        ("math", "So the answer is 7.", "7"),
        ("multiple-choice", "The answer is B.", "B"),
    ],
)
def test_extraction_reads_every_kind_of_space(name, prediction, gold, space):
    assert normeval.score(prediction.replace(" ", space), gold, name).exact_match == 1


def test_placing_words_by_search_gives_the_verdicts_of_aligning_them(monkeypatch):
    files = sorted((Path(__file__).parents[1] / "cases").glob("answers*.jsonl"))
    cases = [json.loads(line) for path in files for line in path.read_text().splitlines()]
    cases = [own for own in cases if all(isinstance(gold, str) for gold in own["answers"])]
    judge = Scorer(normeval.load_policy("llm")).judge

    def verdicts():
        cached_gold.cache_clear()  # A gold's reading keeps the places that it has found.
        return [judge(own["prediction"], own["answers"], own.get("question")) for own in cases]

    by_search = verdicts()
    monkeypatch.setattr("normeval.verdict.reading._LONGEST_SEARCHED", -1)
    assert len(by_search) > 400
    assert verdicts() == by_search

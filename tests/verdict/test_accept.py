import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval

WORDS = ["Oslo", "not", "the", "a", "of", "5", "May", "1990", "km", "II", "J.", "West", "wasOslo1"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)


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


@pytest.mark.parametrize(
    ("tolerance", "prediction", "gold"),
    [
        ("stop_words", "It is Paris", "in Paris"),
        ("word_forms", "two cities", "city"),
        ("word_forms", "the mitochondria", "mitochondrion"),
        ("word_forms", "by dancing", "dance"),
        ("number_forms", "Article 2", "Article II"),
        ("number_forms", "from 1939 to 1945", "1939–45"),
        ("number_forms", "It has one moon.", "one"),
        ("number_forms", "She came second in the race.", "second"),
        ("number_forms", "the fifth", "5"),
        ("initials", "Harry Truman", "Harry S. Truman"),
        ("initials", "J. Austen", "Jane Austen"),
        ("initials", "Dave Gahan", "David Gahan"),
        ("initials", "Clive Staples Lewis", "C. S. Lewis"),
        ("partial_dates", "in March 2024", "March 15, 2024"),
        ("partial_dates", "in 2024", "March 15, 2024"),
        ("spacing", "a base ball", "baseball"),
        ("spacing", "It isOslo1.", "Oslo"),
        ("spacing", "It opened in 19761.", "1976"),
    ],
)
def test_a_tolerance_overlooks_its_own_kind_of_difference(tolerance, prediction, gold):
    assert not accepted(prediction, gold, metric="recall")
    assert accepted(prediction, gold, metric="recall", tolerate=[tolerance])


@pytest.mark.parametrize(
    ("guard", "prediction", "gold"),
    [
        ("numbers", "Apollo 12", "Apollo 11"),
        ("numbers", "5 km", "-5 km"),
        ("numbers", "15 km", "1.5 km"),
        ("numbers", "5 miles", "5 km"),
        ("numbers", "44 AD", "44 BC"),
        ("numbers", "£5 each", "$5 each"),
        ("numbers", "> 5 kg", "< 5 kg"),
        ("numbers", "It was April 2024.", "March 2024"),
        ("numbers", "It was on 5 April.", "March 5"),
        ("names", "Serena Williams won it.", "Venus Williams"),
        ("names", "george washington", "George Bush"),
        ("names", "It lies in the Republic of Ireland.", "Republic of Portugal"),
        ("names", "Ann sang it at the top of a hill.", "Faith Hill"),
        ("names", "The river is called Nile.", "River Thames"),
        ("names", "It lies in Virginia.", "West Virginia"),
        ("names", "Carrots hold vitamin C.", "Vitamin A"),
        ("negation", "It is Bergen, not Oslo.", "Oslo"),
        ("negation", "Bergen rather than New York", "New York"),
        ("negation", "guilty", "not guilty"),
    ],
)
def test_a_guard_refuses_what_the_threshold_lets_through(guard, prediction, gold):
    rule = {"metric": "recall", "threshold": 0.5}
    assert accepted(prediction, gold, **rule)
    assert not accepted(prediction, gold, **rule, guards=[guard])
    assert not normeval.score(prediction, gold, "llm").accepted


@pytest.mark.parametrize(
    ("prediction", "gold"),
    [
        ("It went to Wilhelm Röntgen in 1901.", "Wilhelm Conrad Röntgen"),
        ("That was Rutherford, at Manchester.", "Ernest Rutherford"),
        ("Jimmy Carter won.", "James Carter"),
        ("Not Bergen but Oslo.", "Oslo"),
        ("Not only Oslo.", "Oslo"),
        ("He was found not guilty.", "not guilty"),
        ("It is 5 km, or 3 miles.", "3 miles"),
        ("He won 11.", "11 titles"),
        ("It opened on 5 May 1990.", "May 1990"),
        ("Carrots hold vitamin A.", "Vitamin A"),
    ],
)
def test_llm_accepts(prediction, gold):
    score = normeval.score(prediction, gold, "llm")
    assert (score.exact_match, score.accepted) == (0, 1)


@pytest.mark.parametrize(
    ("prediction", "gold"),
    [
        ("Nigeria", "Niger"),
        ("Indiana", "India"),
        ("Australia", "Austria"),
        ("indirect", "direct"),
        ("It was Henry VII.", "Henry VIII"),
        ("the 1960s", "1960"),
        ("The count is 19761.", "1976"),
        ("It is CO2.", "CO"),
        ("C", "C++"),
        ("In 2024, on March 16.", "March 15, 2024"),
        ("03/04/2024", "March 15, 2024"),
        ("It is a dog.", "A"),
        ("It is Carrie.", "It"),
        ("", "Oslo"),
        ("Oslo", []),
    ],
)
def test_llm_rejects(prediction, gold):
    assert not normeval.score(prediction, gold, "llm").accepted


def test_a_guard_accepts_nothing_new():
    assert not normeval.score("Oslo ", "Oslo", policy("raw", guards=["numbers"])).accepted


def test_guards_work_on_character_tokens():
    rule = {"metric": "f1", "threshold": 0.5, "guards": ["numbers"]}
    characters = {"steps": [], "scoring": {"tokens": "characters"}, "accept": rule}
    verdicts = [normeval.score(text, "2008年", characters).accepted for text in ("2008", "2009年")]
    assert verdicts == [1, 0]


@given(phrases, st.lists(phrases, min_size=1, max_size=3))
def test_a_rule_is_met_if_any_gold_meets_it(prediction, golds):
    alone = [normeval.score(prediction, gold, "llm").accepted for gold in golds]
    assert normeval.score(prediction, golds, "llm").accepted == max(alone)


@given(phrases, phrases)
def test_the_rule_changes_no_other_metric(prediction, gold):
    loose, plain = (normeval.score(prediction, gold, name) for name in ("llm", "open-domain"))
    assert loose._replace(accepted=0) == plain._replace(accepted=0)

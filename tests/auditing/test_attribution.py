import json
from itertools import combinations
from math import comb, fsum
from random import Random

import pytest

import normeval
from normeval.auditing import forms
from normeval.auditing.attribution import Attributor
from normeval.metrics.row import Spans
from normeval.policy.catalogue import shipped_policies
from normeval.scoring.scorer import Scorer

PIECES = ["The", "a", "A", "Nile", "nile", "1.5", "15", "five", "5", ".", " ", "é", "e", "None", ""]
WRAPPERS = ["{}", "{}", "Answer: {}", "<think>{}", "<think>x</think> **{}**"]


def random_rows(count, seed=0):
    random = Random(seed)

    def text():
        return " ".join(random.choices(PIECES, k=random.choice([1, 1, 2, 3])))

    rows = []
    for _ in range(count):
        golds = [text() for _ in range(random.choice([0, 1, 1, 2, 3]))]
        answer = random.choice([text(), *golds, *map(str.lower, golds)])
        rows.append((random.choice(WRAPPERS).format(answer), golds))
    spans = [(Spans(["The Nile", "5"]), [Spans(["5.0", "nile"])]), (Spans(["a.", "b"]), ["b"])]
    return rows + spans


def shares(policy, rows, no_answer=()):
    return Attributor(policy, no_answer).attribute(rows).shares(policy, len(rows))


def totals(policy, ids, rows, no_answer=()):
    chosen = {
        section: tuple(step for step in getattr(policy, section) if step.id in ids)
        for section in ("extract", "steps")
    }
    scorer = Scorer(policy._replace(**chosen), no_answer)
    scores = [scorer.score(*row)[:2] for row in rows]
    return [100 * fsum(column) / len(rows) for column in zip(*scores, strict=True)]


def by_definition(policy, rows, no_answer=()):
    """Shapley's formula over every subset of the steps, with no short cut."""
    pinned = [step.id for step in policy.steps if step.name == "collapse_whitespace"][-1:]
    players = [step.id for step in policy.extract + policy.steps if step.id not in pinned]
    subsets = [frozenset(c) for n in range(len(players) + 1) for c in combinations(players, n)]
    worth = {subset: totals(policy, {*subset, *pinned}, rows, no_answer) for subset in subsets}
    bare = totals(policy, (), rows, no_answer)
    values = {id: [worth[frozenset()][m] - bare[m] for m in (0, 1)] for id in pinned}
    for id in players:
        weights = {
            s: 1 / len(players) / comb(len(players) - 1, len(s)) for s in subsets if id not in s
        }
        values[id] = [
            fsum(weight * (worth[s | {id}][m] - worth[s][m]) for s, weight in weights.items())
            for m in (0, 1)
        ]
    return values


def mine(**fields):
    return normeval.load_policy({"name": "mine", **fields})


def replacing(id, pattern, replacement):
    return {"regex_replace": {"id": id, "pattern": pattern, "replacement": replacement}}


SHIPPED = list(map(normeval.load_policy, shipped_policies()))
SMALL = [policy for policy in SHIPPED if len(policy.extract + policy.steps) <= 6]
EXTRACT = ["remove_reasoning", "extract_final_answer"]
OWN = [
    mine(extends="squad-official", extract=EXTRACT),
    mine(extends="helm", extract=EXTRACT),
    mine(extends="squad-official", extract=EXTRACT, after=[replacing("fill", "^$", "none")]),
    mine(steps=[{"collapse_whitespace": {"id": "first"}}, "collapse_whitespace", "lowercase"]),
    mine(extends="squad-official", scoring={"no_answer": ["The Nile."]}),
]


@pytest.mark.parametrize("no_answer", [(), ("None.",)])
@pytest.mark.parametrize("policy", SMALL + OWN, ids=lambda policy: policy.name)
def test_shares_are_the_shapley_values(policy, no_answer):
    rows = random_rows(80)
    expected = by_definition(policy, rows, no_answer)
    found = shares(policy, rows, no_answer)
    assert [share.step for share in found] == [step.id for step in policy.extract + policy.steps]
    for step, *values in found:
        assert values == pytest.approx(expected[step], abs=1e-9), step


@pytest.mark.parametrize("policy", SHIPPED, ids=lambda policy: policy.name)
def test_shares_add_up_to_the_gain(policy):
    predictions, golds = zip(*random_rows(150, seed=1), (None, ["x"]), strict=True)
    [result] = normeval.audit(predictions, golds, policy, no_answer="none")
    for metric in ("exact_match", "f1"):
        gain = result.percent(metric) - result.no_steps.percent(metric)
        assert fsum(getattr(s, metric) for s in result.attribution) == pytest.approx(gain, abs=1e-9)


def test_a_step_that_acts_only_when_another_is_off_gets_its_share():
    policy = mine(steps=["lowercase", replacing("fallback", "X", "x")])
    assert shares(policy, [("X", ["x"])]) == (("lowercase", 50, 50), ("fallback", 50, 50))


def test_a_step_can_cost_points():
    policy = mine(steps=["remove_punctuation"])
    assert shares(policy, [("*", ["*", "star"])]) == (("remove_punctuation", -100, -100),)


def test_a_plugin_step_gets_its_share():
    class Reverse(normeval.Step):
        name = "reverse"

        def __call__(self, text):
            return min(text, text[::-1])

    policy = mine(steps=["lowercase"])
    policy = policy._replace(steps=(*policy.steps, Reverse()))
    assert shares(policy, [("Ab", ["ba"])]) == (("lowercase", 50, 50), ("reverse", 50, 50))


def deleting(count):
    """A policy each of whose steps deletes one word, and a text that holds them all."""
    words = [f"w{n}x" for n in range(count)]
    steps = [{"remove_words": {"id": word, "words": [word]}} for word in words]
    return mine(steps=steps), " ".join(words)


def test_sampled_shares_are_near_the_exact_ones_and_say_so():
    policy, words = deleting(12)
    audit = normeval.audit([f"{words} {n}" for n in range(20)], list(map(str, range(20))), policy)
    [result] = audit
    assert result.sampled_rows == 20
    assert "sampled (seed" in audit.warnings[0]
    # The steps are alike, so their exact shares are equal.
    assert [s.f1 for s in result.attribution] == pytest.approx([result.gain.f1 / 12] * 12, rel=0.2)


def test_the_longest_policy_adds_up():
    policy, words = deleting(200)
    [result] = normeval.audit([f"{words[:200]} 7"], ["7"], policy)
    assert result.sampled_rows == 1
    assert fsum(share.f1 for share in result.attribution) == pytest.approx(result.gain.f1)
    assert result.attribution[-1].f1 == 0


def test_shares_depend_on_neither_batches_nor_the_forms_listed_ahead(monkeypatch):
    policy, words = deleting(12)
    policy = policy._replace(steps=policy.steps + normeval.load_policy("squad-official").steps)
    rows = [*random_rows(60), (f"{words} 7", ["7"]), (words + " 8", [words + " 8"])]
    whole = Attributor(policy, ()).attribute(rows)
    monkeypatch.setattr(forms, "_MOST_CHARACTERS", 0)
    attributor = Attributor(policy, ())
    assert attributor.attribute(rows[30:]) + attributor.attribute(rows[:30]) == whole


@pytest.mark.parametrize(
    ("files", "exact_match", "f1"),
    [
        (
            ["squad/v1-bert.json", "squad/dev-v1.1.json"],
            [0.163986, 0.689057, 2.136550, 0.018921],
            [0.047307, 0.376020, 0.365630, 0],
        ),
        (
            ["nq/NQ_DPR.jsonl"],
            [31.366574, 0.327793, 0.743306, 0],
            [31.436626, 0.528781, -0.182282, 0],
        ),
    ],
)
def test_known_shares_on_real_data(data, files, exact_match, f1):
    audit = normeval.audit(normeval.read(*(data / name for name in files)))
    [result] = json.loads(audit.render("json"))["results"]
    assert [s["exact_match"] for s in result["attribution"]] == pytest.approx(exact_match, abs=1e-6)
    assert [s["f1"] for s in result["attribution"]] == pytest.approx(f1, abs=1e-6)

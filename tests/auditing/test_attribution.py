import json
from itertools import combinations
from math import comb, fsum
from random import Random

import pytest

import normeval
from normeval.auditing.ablation import switches
from normeval.auditing.ablation.deciding import DecidingSteps
from normeval.metrics.row import Spans
from normeval.policy.catalogue import shipped_policies
from normeval.policy.model import STEP_SECTIONS
from normeval.scoring.batch import Batch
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


def audited(policy, rows, **options):
    [result] = normeval.audit(*zip(*rows, strict=True), policy, **options)
    return result


def shares(policy, rows, no_answer=()):
    return audited(policy, rows, no_answer=no_answer).attribution


def headlines(policy, rows):
    return tuple((share.step, share.exact_match, share.f1) for share in shares(policy, rows))


def step_ids(policy):
    return [step.id for section in STEP_SECTIONS for step in getattr(policy, section)]


def with_only(policy, ids):
    return policy.replace(
        **{key: tuple(s for s in getattr(policy, key) if s.id in ids) for key in STEP_SECTIONS}
    )


def totals(policy, ids, rows, no_answer=()):
    scorer = Scorer(with_only(policy, ids), no_answer)
    scores = [dict(zip(scorer.columns, scorer.measure(*row), strict=True)) for row in rows]
    return [100 * fsum(row[name] for row in scores) / len(rows) for name in policy.headline]


def by_definition(policy, rows, no_answer=()):
    """Shapley's formula over every subset of the steps, with no short cut."""
    pinned = [step.id for step in policy.steps if step.name == "collapse_whitespace"][-1:]
    players = [id for id in step_ids(policy) if id not in pinned]
    subsets = [frozenset(c) for n in range(len(players) + 1) for c in combinations(players, n)]
    worth = {subset: totals(policy, {*subset, *pinned}, rows, no_answer) for subset in subsets}
    bare = totals(policy, (), rows, no_answer)
    values = {id: [worth[frozenset()][m] - bare[m] for m in range(len(bare))] for id in pinned}
    for id in players:
        weights = {
            s: 1 / len(players) / comb(len(players) - 1, len(s)) for s in subsets if id not in s
        }
        values[id] = [
            fsum(weight * (worth[s | {id}][m] - worth[s][m]) for s, weight in weights.items())
            for m in range(len(bare))
        ]
    return values


def mine(**fields):
    return normeval.load_policy({"name": "mine", **fields})


def replacing(id, pattern, replacement):
    return {"regex_replace": {"id": id, "pattern": pattern, "replacement": replacement}}


SHIPPED = list(map(normeval.load_policy, shipped_policies()))
PLAIN = [policy for policy in SHIPPED if not policy.select]
# A metric that normalizes parts of a text can depend on a step that leaves the whole alone.
SMALL = list({p.digest: p for p in PLAIN if len(step_ids(p)) <= 6 and not p.metrics}.values())
EXTRACT = ["remove_reasoning", "extract_final_answer"]
OWN = [
    mine(extends="squad-official", accept={"metric": "recall", "threshold": 0.5}),
    mine(extends="squad-official", extract_gold=[replacing("cut", " .*", "")]),
    mine(extends="squad-official", metrics=["substring_match"]),
    mine(extends="squad-official", extract=EXTRACT),
    mine(extends="helm", extract=EXTRACT),
    mine(extends="squad-official", extract=EXTRACT, after=[replacing("fill", "^$", "none")]),
    mine(steps=[{"collapse_whitespace": {"id": "first"}}, "collapse_whitespace", "lowercase"]),
    mine(extends="squad-official", scoring={"no_answer": ["The Nile."]}),
]
PROTECTING = [{"protect": {"pattern": r"The|\d\.\d"}}]
OWN += [mine(extends="squad-official", before=PROTECTING, extract=EXTRACT[:1])]


@pytest.mark.parametrize("no_answer", [(), ("None.",)])
@pytest.mark.parametrize("policy", SMALL + OWN, ids=lambda policy: policy.name)
def test_shares_are_the_shapley_values(policy, no_answer):
    rows = random_rows(40)
    expected = by_definition(policy, rows, no_answer)
    found = shares(policy, rows, no_answer)
    assert [share.step for share in found] == step_ids(policy)
    for share in found:
        assert list(share.points.values()) == pytest.approx(expected[share.step], abs=1e-9), share


@pytest.mark.parametrize("policy", PLAIN, ids=lambda policy: policy.name)
def test_shares_add_up_to_the_gain(policy):
    predictions, golds = zip(*random_rows(40, seed=1), (None, ["x"]), strict=True)
    if any(step.name == "extract_choice" for step in policy.extract):
        predictions, golds = ["The answer is (B).", "b", "A"], ["B"] * 3
    [result] = normeval.audit(predictions, golds, policy, no_answer="none")
    assert_adds_up(result, result.no_steps)


def assert_adds_up(result, start):
    for metric in result.headline:
        gap = result.percent(metric) - start.percent(metric)
        assert fsum(s.percent(metric) for s in result.attribution) == pytest.approx(gap, abs=1e-9)


def test_a_step_that_acts_only_when_another_is_off_gets_its_share():
    policy = mine(steps=["lowercase", replacing("fallback", "X", "x")])
    assert headlines(policy, [("X", ["x"])]) == (("lowercase", 50, 50), ("fallback", 50, 50))


def test_a_step_can_cost_points():
    policy = mine(steps=["remove_punctuation"])
    assert headlines(policy, [("*", ["*", "star"])]) == (("remove_punctuation", -100, -100),)


def test_a_plugin_step_gets_its_share():
    class Reverse(normeval.Step):
        name = "reverse"

        def __call__(self, text):
            return min(text, text[::-1])

    policy = mine(steps=["lowercase"])
    policy = policy.replace(steps=(*policy.steps, Reverse()))
    assert headlines(policy, [("Ab", ["ba"])]) == (("lowercase", 50, 50), ("reverse", 50, 50))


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
    assert "sampled-shares" in [warning.code for warning in audit.warnings]
    # The steps are alike, so their exact shares are equal.
    assert [s.f1 for s in result.attribution] == pytest.approx([result.gain.f1 / 12] * 12, rel=0.2)


def test_the_longest_policy_adds_up():
    policy, words = deleting(200)
    [result] = normeval.audit([f"{words[:200]} 7"], ["7"], policy)
    assert result.sampled_rows == 1
    assert fsum(share.f1 for share in result.attribution) == pytest.approx(result.gain.f1)
    assert result.attribution[-1].f1 == 0


def test_shares_do_not_depend_on_the_forms_listed_ahead(monkeypatch):
    policy, words = deleting(12)
    policy = policy.replace(steps=policy.steps + normeval.load_policy("squad-official").steps)
    rows = [*random_rows(60), (f"{words} 7", ["7"]), (words + " 8", [words + " 8"])]
    listed = shares(policy, rows)
    monkeypatch.setattr(switches, "_MOST_CHARACTERS", 0)
    on_request = shares(policy, rows[::-1])
    assert [share.points for share in on_request] == [share.points for share in listed]


def test_extraction_is_credited_first_in_a_long_row():
    reasoning = "Oslo is not it; 1,500 km away, on 3 May 2020, I thought so. " * 20
    result = audited("llm", [(f"<think>{reasoning}</think><answer>The nile</answer>", ["nile"])])
    assert {share.step: share.exact_match for share in result.attribution if share.exact_match} == {
        "casefold": 50,
        "remove_articles": 50,
    }
    assert result.sampled_rows == 0
    assert_adds_up(result, result.no_steps)


def test_a_long_answer_is_sampled_and_adds_up():
    prose = "It isn't in “Oslo”; 1,500 km away, on 3 May 2020, is the café in the US. " * 9
    result = audited("llm", [(prose, ["cafe"]), (prose, ["3 May 2020", "1500 km"])])
    assert result.sampled_rows == 2
    assert_adds_up(result, result.no_steps)


def test_a_baseline_of_raw_gives_the_plain_shares():
    rows = random_rows(80)
    assert audited("squad-official", rows, baseline="raw").attribution == shares(
        "squad-official", rows
    )


def test_the_gap_is_split_among_steps_and_rules_with_their_rows():
    policy = mine(
        extends="squad-spaced",
        extract=["extract_first_line"],
        without=["remove_articles"],
        scoring={"overlap": "set"},
    )
    rows = [("x-y", ["x y"]), ("the x", ["x"]), ("x\ny", ["x"]), ("x x", ["x"]), ("z", ["z"])]
    found = {
        (share.step, share.change): (share.exact_match, [row.id for row in share.examples])
        for share in audited(policy, rows, baseline="squad-official").attribution
    }
    assert found == {
        ("extract_first_line", "added"): (20, ["3"]),
        ("remove_punctuation", "changed"): (20, ["1"]),
        ("remove_articles", "removed"): (-20, ["2"]),
        ("scoring.overlap", "changed"): (0, ["4"]),
    }


def test_any_two_policies_add_up_to_their_gap():
    rows, random = random_rows(25, seed=2), Random(0)
    others = [
        mine(extends="llm", without=["extract_final_answer"]),
        mine(steps=["remove_articles", "lowercase", "collapse_whitespace"]),
    ]
    pairs = [(others[0], "llm"), ("llm", others[0]), (others[1], "squad-official")]
    for end, start in pairs + [random.sample(PLAIN, 2) for _ in range(40)]:
        result = audited(end, rows, baseline=start)
        assert_adds_up(result, result.start)
        [alone] = normeval.evaluate(*zip(*rows, strict=True), start)
        assert (result.start.exact_match, result.start.f1) == (alone.exact_match, alone.f1)


@pytest.mark.parametrize("baseline", [None, "squad-official"])
def test_each_row_of_a_selection_is_split_under_its_own_policy(baseline):
    policy = {"select": {"by": "lang", "policies": {"zh": "mlqa-zh"}, "default": "squad-official"}}
    rows = [("北京市", ["北京"]), ("The Nile", ["Nile"]), ("北京。", ["北京"])]
    result = audited(policy, rows, fields={"lang": ["zh", "en", "zh"]}, baseline=baseline)
    assert_adds_up(result, result.start)
    assert {row.id for share in result.attribution for row in share.examples} == (
        {"1", "3"} if baseline else {"1", "2", "3"}
    )


@pytest.mark.parametrize("name", ["llm", "multiple-choice", "squad-official"])
def test_deciding_steps_are_those_without_which_the_verdict_turns(name):
    policy, rows = normeval.load_policy(name), random_rows(120, seed=3)
    batch = Batch(range(len(rows)), *map(list, zip(*rows, strict=True)))
    scored = Scorer(policy).score_batch(batch)
    found = DecidingSteps(policy, ()).find(scored, range(len(batch))).values()
    assert any(found)
    for id in set(step_ids(policy)) - {"collapse_whitespace"}:
        without = Scorer(with_only(policy, set(step_ids(policy)) - {id})).score_batch(batch)
        verdicts = zip(scored.column("accepted"), without.column("accepted"), strict=True)
        assert [id in steps for steps in found] == [ours != theirs for ours, theirs in verdicts], id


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

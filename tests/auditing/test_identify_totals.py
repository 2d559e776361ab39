"""Every scorer's total in `identify` is that of scoring its policy plainly."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.auditing.identify import trials
from normeval.auditing.identify.numbering import Memo, Numbering
from normeval.auditing.identify.recipes import recipe_of_combination, recipe_of_policy
from normeval.auditing.identify.shared_work import SharedWork
from normeval.auditing.identify.space import combinations, policy_keys, shipped_scorers
from normeval.auditing.identify.trials import run_trials
from normeval.metrics.row import Spans
from normeval.metrics.standard import STANDARD_METRICS
from normeval.readers import memory_source
from normeval.scoring.batch import Batch
from normeval.scoring.run import Run, Task
from normeval.scoring.scorer import Scorer
from normeval.steps.base import Step
from normeval.steps.engine.pipeline import StepError

PIECES = ["the", "The", "a", " ", " ", "\n", ".", "-", "“", "x", "X", "y y", "yes", "1,5", ", "]
TAGS = ["<answer>", "</answer>"]
TEXTS = st.lists(st.sampled_from(PIECES + TAGS), max_size=6).map("".join)
ROWS = st.lists(st.tuples(st.none() | TEXTS, st.lists(TEXTS, max_size=3)), min_size=1, max_size=12)
EVERY = combinations(STANDARD_METRICS)

AWKWARD = [
    ("The Nile.", ["Amazon", "nile"]),
    ("nile", ["the", "Nile river"]),
    (None, ["nile"]),
    (None, []),
    ("", []),
    ("", [""]),
    ("Oslo", []),
    ("Oslo", ["the"]),
    (" ", ["a", " "]),
    ("yes", ["yes it is", "no"]),
    ("new new york", ["new york new", "York", "york city"]),
    ("the-end\nof it", ["end"]),
    ("a party", ["art"]),
    ("<think>five", ["5"]),
    ("<think>4?</think> Answer: **Five**", ["5"]),
    ("So <answer>“Lima”</answer>", ["Lima"]),
    ("<answer></answer>", []),
    ("Oslo or Bern, I am not sure", ["Oslo"]),
    ("So \\boxed{1,500}", ["#### 1500"]),
    ("C++ 3.5", ["c 35", "C++ 3.50"]),
    ("B) Bern", ["B"]),
    ("die Häuser 北京", ["Häuser 北京市"]),
    (Spans(["Oslo", "Bern"]), [Spans(["Bern", "Oslo"])]),
    ("Oslo Bern", [Spans(["Bern", "Oslo"])]),
]


def batch_of(rows):
    return Batch(range(len(rows)), *map(list, zip(*rows, strict=True)))


def run_of(rows, jobs=1):
    return Run([Task(memory_source(*map(list, zip(*rows, strict=True))), ())], jobs=jobs)


def figures(totals, metrics):
    return totals.total, [totals.sums[name] for name in metrics]


def plainly(policy, batch, metrics):
    return figures(Scorer(normeval.load_policy(policy)).score_batch(batch).totals(), metrics)


@settings(max_examples=25)
@given(ROWS, st.lists(st.sampled_from(EVERY), min_size=8, max_size=8, unique=True))
def test_combinations_on_any_rows(rows, picked):
    outcomes = run_trials(run_of(rows), [], picked, STANDARD_METRICS)
    for mix in picked:
        expected = plainly(policy_keys(mix), batch_of(rows), STANDARD_METRICS)
        assert figures(outcomes[mix], STANDARD_METRICS) == expected, mix


def test_every_combination():
    batch = batch_of(AWKWARD)
    work = SharedWork(batch, STANDARD_METRICS)
    for mix in EVERY:
        found = figures(work.totals(recipe_of_combination(mix)), STANDARD_METRICS)
        assert found == plainly(policy_keys(mix), batch, STANDARD_METRICS), mix


@pytest.mark.parametrize("metrics", [STANDARD_METRICS, ["f1"], ["accepted"], ["item_f1"]])
def test_every_shipped_policy(metrics):
    batch, policies = batch_of(AWKWARD), shipped_scorers(metrics)
    work = SharedWork(batch, metrics)
    assert policies
    for policy in policies:
        found = figures(work.totals(recipe_of_policy(policy, metrics)), metrics)
        assert found == plainly(policy, batch, metrics), policy.name


def test_batches_and_workers_change_no_digit():
    policies, mixes = list(map(normeval.load_policy, ["llm", "drop"])), EVERY[:30]
    once = run_trials(run_of(AWKWARD), policies, mixes, ["f1"])
    many = run_of(AWKWARD * 400, jobs=2)
    assert len(list(many.tasks[0].source.batches())) > 1
    repeated = run_trials(many, policies, mixes, ["f1"])
    assert repeated.keys() == once.keys()
    for key, totals in once.items():
        assert figures(repeated[key], ["f1"]) == (400 * totals.total, [400 * totals.sums["f1"]])


def test_the_scorers_can_be_sent_to_a_spawned_worker():
    scorers = trials._Scorers([normeval.load_policy("llm-reward")], EVERY[:30], ["f1"])
    sent = pickle.loads(pickle.dumps(scorers))
    assert sent(batch_of(AWKWARD)) == scorers(batch_of(AWKWARD))


class GivesUp(Step):
    name = "gives_up"

    def __call__(self, text):
        if text == "Bern":
            raise StepError("too hard.")
        return text


def test_a_policy_that_fails_names_the_row_and_spares_the_others():
    squad = normeval.load_policy()
    failing = squad.replace(name="failing", steps=[GivesUp(), *squad.steps])
    run = run_of([("Oslo", ["oslo"]), ("Bern", ["Lima"])])
    outcomes = run_trials(run, [failing, squad], [], ["f1"])
    assert outcomes["failing"] == "row 2: policy 'failing': too hard."
    assert outcomes[squad.name].f1 == 50


def test_a_memo_runs_once_for_each_value():
    seen, words, lengths = [], Numbering(), Numbering()
    length = Memo(lambda word: seen.append(word) or len(word), words, lengths)
    assert lengths.values(length(words.numbers(["ab", "c", "ab"]))) == [2, 1, 2]
    assert lengths.counts(length(words.numbers(["de", "ab", "fgh"]))) == {2: 2, 3: 1}
    assert seen == ["ab", "c", "de", "fgh"]

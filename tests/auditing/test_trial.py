import pytest

import normeval
from normeval.auditing.ablation.switches import Switches, without_steps
from normeval.auditing.ablation.trial import StageCache, Trial
from normeval.metrics.row import Spans
from normeval.scoring.batch import Batch

ROWS = [
    ("The Nile.", ["nile", "Amazon"]),
    (None, ["nile"]),
    ("", []),
    ("<think>five", ["5"]),
    ("<think>4?</think> Answer: **Five**", ["5"]),
    ("So \\boxed{1,500}", ["#### 1500"]),
    (Spans(["Oslo", "Bern"]), [Spans(["Bern", "Oslo"])]),
    ("Oslo Bern", [Spans(["Bern", "Oslo"])]),
]


def trial_of(rows):
    return Trial(Batch(range(len(rows)), *map(list, zip(*rows, strict=True))))


@pytest.mark.parametrize("name", ["squad-official", "llm", "drop", "lm-eval-gsm8k-flexible"])
def test_variants_in_one_trial_score_as_they_do_alone(name):
    policy = normeval.load_policy(name)
    switches, trial = Switches(without_steps(policy), policy, ()), trial_of(ROWS)
    leaving_one_out = [switches.everything ^ (1 << position) for position in switches.positions]
    for variant in map(switches.scorer, [0, switches.everything, *leaving_one_out]):
        assert trial.scores(variant, range(len(ROWS))) == [variant.measure(*row) for row in ROWS]


def test_a_stage_sees_each_text_once():
    seen, cache = [], StageCache()

    def shout(text):
        seen.append(text)
        return text.upper()

    assert cache.apply([shout], ["a", "b", "a"]) == ["A", "B", "A"]
    assert cache.apply([str.strip, shout], [" b ", "c"]) == ["B", "C"]
    assert sorted(seen) == ["a", "b", "c"]

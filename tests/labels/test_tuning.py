import pytest

import normeval

pytestmark = pytest.mark.filterwarnings("ignore::normeval.NormevalWarning")


def tuned(rows, policy, path):
    predictions, golds, labels = map(list, zip(*rows, strict=True))
    found = normeval.calibrate(predictions, golds, labels, policy, tune=path).tuning
    assert normeval.calibrate(predictions, golds, labels, path).results[0].accuracy == 100
    return found


def test_a_single_step_is_tried(tmp_path):
    rows = [(f"<think>x{n + 1}</think>x{n}", f"x{n + n % 2}", not n % 2) for n in range(60)]
    path = tmp_path / "tuned.yaml"
    assert tuned(rows, "squad-official", path).changes == {"extract": ["remove_reasoning"]}
    tuned(rows, "squad-official", path)  # It knows the file for its own.


def test_a_function_is_tuned_against_shipped_policies(tmp_path):
    rows = [("The Oslo.", "oslo" if n % 2 else "Lima", bool(n % 2)) for n in range(60)]
    found = tuned(rows, str.lower, tmp_path / "tuned.yaml")
    assert (found.shipped, found.beats_parent) == ("squad-official", True)

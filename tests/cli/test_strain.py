"""When memory, disk space or a stream is lacking, or workers cannot start."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit")

ROW = '{"prediction": "x", "answers": ["x"]}\n'
# A second thread makes the workers spawn, as they do on macOS and Windows.
SPAWNING = """
import threading, time, normeval
def run(policy="squad-official"):
    threading.Thread(target=time.sleep, args=[60], daemon=True).start()
    try:
        print(normeval.evaluate(["x"], ["x"], policy, jobs=2).results[0].f1)
    except normeval.NormevalError as error:
        print(error)
"""
GREEDY = """
import sys, normeval.scoring.scorer
from normeval.cli.app import main
normeval.scoring.scorer.Scorer.score_batch = lambda *_: bytearray(2**60)
main()
"""


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "run.jsonl").write_text(ROW * 100)

    def run(line, script=""):
        (tmp_path / "script.py").write_text(script)
        line = line.replace("normeval", "python -m normeval").replace("python", sys.executable)
        done = subprocess.run(["bash", "-c", line], cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr
        return done

    return run


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("normeval score run.jsonl >&-", "standard output is closed"),
        ("normeval score run.jsonl >/dev/full", "standard output cannot be written: No space"),
        ("normeval --version >/dev/full", "No space"),
        ("normeval --help >/dev/full", "No space"),
        ("normeval score --help >/dev/full", "No space"),
        ("normeval score run.jsonl --per-example /dev/full", "No space"),
        ("normeval score run.jsonl >/dev/full 2>&1", ""),
        ("normeval score - <&-", "error: "),
    ],
)
def test_a_stream_that_cannot_be_used_gives_status_2(shell, line, message):
    done = shell(line)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_file_that_does_not_fit_is_not_left_behind(shell, tmp_path):
    done = shell("ulimit -f 1; normeval score run.jsonl --per-example rows.jsonl")
    assert done.returncode == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["run.jsonl", "script.py"]


def test_notes_stay_out_of_the_results_when_standard_error_is_closed(shell):
    done = shell("normeval score run.jsonl --format json 2>&-")
    assert (done.returncode, done.stdout[0]) == (0, "{")


@pytest.mark.parametrize("jobs", [1, 2])
def test_running_out_of_memory_gives_status_2(shell, jobs):
    done = shell(f"python script.py score run.jsonl --jobs {jobs}", GREEDY)
    assert (done.returncode, "error: out of memory" in done.stderr) == (2, True)


def test_a_missing_main_guard_is_named(shell):
    assert 'if __name__ == "__main__":' in shell("python script.py", SPAWNING + "run()").stdout


def test_spawned_workers_score_under_a_main_guard(shell):
    script = SPAWNING + "if __name__ == '__main__': run()"
    assert shell("python script.py", script).stdout == "100.0\n"


def test_a_step_that_workers_cannot_import_is_named(shell):
    script = f"""{SPAWNING}
@normeval.register_step
class Shout(normeval.Step):
    "Upper-case."
    name = "shout"
    def __call__(self, text): return text.upper()
run(normeval.Policy(name="loud", steps=[Shout()]))
"""
    done = shell('python -c "$(cat script.py)"', script)
    assert "could not start" in done.stdout and "Shout" in done.stdout

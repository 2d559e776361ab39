import json
import pickle
import sys
from functools import partial
from pathlib import Path

import pytest

import normeval
from normeval import PolicyError, load_policy

TEAM = """
from helpers_of_team import tidy
print("loading")

def normalize(text):
    print("called")
    return tidy(text.lower())

def exact_match_score(prediction, gold):
    return gold in prediction

def fragile(text):
    return text.split()[1]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("team.py").write_text(TEAM)
    Path("helpers_of_team.py").write_text("def tidy(text):\n    return text.strip('.')\n")
    rows = [("q1", "In Oslo.", ["Bergen", "Oslo"]), ("q2", "LIMA.", ["lima"])]
    lines = (json.dumps({"id": id, "prediction": p, "answers": golds}) for id, p, golds in rows)
    Path("run.jsonl").write_text("\n".join(lines))
    yield
    for name in ("team", "helpers_of_team"):
        sys.modules.pop(name, None)


def result(cli, *arguments):
    done = cli("score", "run.jsonl", "--format", "json", *arguments)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)["results"][0]


@pytest.mark.parametrize("reference", ["team.py:normalize", "team:normalize"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_function_of_one_text_is_the_only_step(cli, reference, jobs):
    path = list(sys.path)
    found = result(cli, "-p", reference, "--jobs", jobs)
    assert (found["policy"], found["exact_match"]) == ("normalize", 50)
    assert sys.path == path


def test_a_function_of_two_texts_is_a_metric_on_the_raw_texts(cli):
    found = result(cli, "-p", "team.py:exact_match_score")
    assert (found["exact_match_score"], found["exact_match"], found["accepted"]) == (50, 0, 50)


@pytest.mark.parametrize("command", ["score", "audit"])
def test_an_exception_names_the_row(cli, command):
    done = cli(command, "run.jsonl", "-p", "team.py:fragile")
    assert done.exit_code == 2
    assert "row q1" in done.stderr and "IndexError" in done.stderr


def test_the_names_of_parameters_tell_which_is_the_gold_and_whether_it_is_a_list():
    def inside(a_gold, a_pred):
        return a_gold in a_pred

    def any_inside(response, ground_truths):
        return any(gold in response for gold in ground_truths)

    assert normeval.measure("in Oslo", "Oslo", inside)["inside"] == 1
    assert normeval.measure("Oslo", "in Oslo", inside)["inside"] == 0
    assert normeval.measure("so", "Oslo", any_inside)["any_inside"] == 0


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda text: None, "must give a text"),
        (lambda one, other: 100, "from 0 to 1"),
        (lambda one, other: (1, 1), "from 0 to 1"),
        (lambda one, other, third: 1, "must take one text"),
        (lambda predictions, references: 1, "list of predictions"),
        ("team.py:normalise", "Did you mean 'normalize'"),
        ("team.py", "name a function"),
        ("other.py:normalize", "no file other.py"),
        ("no_such_package.x:normalize", "cannot be imported"),
    ],
)
def test_what_cannot_be_scored_with_is_refused(function, message):
    with pytest.raises(PolicyError, match=message):
        normeval.score("a", "b", function)


@pytest.mark.parametrize(
    "text",
    [
        "extends: marks.py:f",
        "extends: marks:f",
        "steps: [include: marks.py:f]",
        "select: {by: x, policies: {a: marks.py:f}}",
        "steps: [function: {function: marks.py:f}]",
    ],
)
def test_a_file_cannot_name_code(text):
    Path("marks.py").write_text("open('ran', 'w').close()\ndef f(text): return text\n")
    Path("own.yaml").write_text(text)
    with pytest.raises(PolicyError, match=r"cannot name code|unknown step"):
        load_policy("own.yaml")
    assert not Path("ran").exists()


def test_no_file_is_written_that_names_code(cli):
    assert cli("policy", "freeze", "team.py:normalize").exit_code == 2
    assert cli("policy", "new", "x", "--extends", "team.py:normalize").exit_code == 2
    shown = normeval.show_policy("team.py:normalize")
    assert all(line.startswith("#") for line in shown.splitlines())


def test_the_signature_follows_the_code_and_not_its_comments():
    def signature():
        sys.modules.pop("helpers_of_team", None)
        return load_policy("team.py:normalize").signature

    first = signature()
    Path("team.py").write_text(f"# A comment.\n{TEAM}")
    assert signature() == first
    Path("team.py").write_text(f"# Another.\n{TEAM}")
    Path("helpers_of_team.py").write_text("def tidy(text):\n    return text.strip('.!')\n")
    assert signature() != first


def test_functions_with_one_source_but_other_values_differ():
    def trimming(marks):
        return lambda text: text.strip(marks)

    def trim(text, marks):
        return text.strip(marks)

    functions = [trimming("."), trimming("!"), partial(trim, marks="."), partial(trim, marks="!")]
    functions += [lambda text: text.lower(), lambda text: text.upper(), str.lower, str.upper]
    assert len({load_policy(own).digest for own in functions}) == len(functions)


@pytest.mark.parametrize("function", ["team.py:normalize", str.lower, lambda text: text.lower()])
def test_it_can_be_sent_to_a_worker(function):
    policy = load_policy(function)
    assert pickle.loads(pickle.dumps(policy)).normalize("OSLO") == "oslo"


def test_two_functions_of_one_name_are_scored_side_by_side():
    Path("other.py").write_text("def normalize(text):\n    return text\n")
    report = normeval.evaluate(["A"], ["a"], ["team.py:normalize", "other.py:normalize"])
    scores = {own.policy: own.exact_match for own in report}
    assert scores == {"team.py:normalize": 100, "other.py:normalize": 0}

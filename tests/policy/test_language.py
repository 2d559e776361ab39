from pathlib import Path

import pytest

from normeval import NormevalError, PolicyError, check_policy, load_policy, measure, show_policy


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("team").mkdir()


def written(text, name="team/own.yaml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def ids(policy):
    return [step.id for step in load_policy(policy).steps]


def test_insert_before():
    policy = {"extends": "squad-official", "insert_before": {"remove_punctuation": ["numbers"]}}
    assert ids(policy)[:3] == ["lowercase", "numbers", "remove_punctuation"]
    with pytest.raises(PolicyError, match="Did you mean 'lowercase'"):
        load_policy({"extends": "squad-official", "insert_before": {"lowercas": ["numbers"]}})


def test_included_steps_behave_as_if_written_in_place():
    written("extract: [extract_tag]\nsteps: [fold_dashes, lowercase]", "team/group.yaml")
    own = written(
        "extends: squad-official\nextract: [include: group.yaml]\n"
        "insert_before: {remove_articles: [include: group.yaml]}"
    )
    assert ids(own)[2:4] == ["fold_dashes", "group.lowercase"]
    assert [step.id for step in load_policy(own).extract] == ["extract_tag"]
    assert Path("team/group.yaml") in load_policy(own).files
    assert load_policy(written(show_policy(own), "alone.yaml")).digest == load_policy(own).digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps: [include: own.yaml]", "a cycle"),
        ("steps: [include: [a]]", "name or path"),
        ("extract: [include: squad-official]", "nothing under `extract`"),
        ("steps: []\ntests: {match: [[a]]}", r"line 2.*a test is \[prediction, gold\]"),
        ("steps: []\ntests: {match: [[a, b, c]]}", "Quote a text that holds a comma"),
        ("steps: []\ntests: {accept: [a]}", r"or \[prediction, gold, question\]"),
        ("steps: [remove_words: {words: []}]", "at least 1 item"),
        ("steps: [map_characters: {table: {ab: c}}]", "Use replace_text"),
        ("steps: [remove_words: {words: [010]}]", "Quote it: '010'"),
    ],
)
def test_errors_speak_of_the_yaml(text, message):
    with pytest.raises(PolicyError, match=message) as error:
        load_policy(written(text))
    assert "tuple" not in str(error.value).lower()


def test_a_leading_zero_is_not_octal():
    policy = load_policy(written("steps: []\naccept: {absolute_tolerance: 010}"))
    assert policy.accept.absolute_tolerance == 10


def test_the_signature_names_the_libraries_of_the_verdict():
    policy = load_policy({"steps": [], "accept": {"tolerate": ["equal_values"]}})
    assert "|sympy:" in policy.signature


CSV = "prediction,gold,match,known_failure\nA x,x,yes,\n1.5,15,no,yes\nx,y,TRUE,\ny,y,1,1\n"
LINES = """{"prediction": "A x", "answers": ["y", "x"], "match": true}
{"prediction": "1.5", "answers": ["15"], "accept": false, "known_failure": true}
{"prediction": "x", "answers": ["y"], "match": true}
{"prediction": "y", "answers": ["y"], "match": true, "known_failure": true}
"""


@pytest.mark.parametrize(("name", "text", "line"), [("t.csv", CSV, 4), ("t.jsonl", LINES, 3)])
def test_tests_from_a_file(name, text, line):
    written(text, f"team/{name}")
    check = check_policy(written(f"extends: squad-official\ntests: {{file: {name}}}"))
    assert (check.tests, len(check.known_failures)) == (4, 1)
    [failure], [warning] = check.failures, check.warnings
    assert f"{name}, line {line}: 'x' and 'y' should match" in failure
    assert "but passes" in warning


@pytest.mark.parametrize("text", ["prediction,gold\nx,x\n", "prediction,gold,match\nx,x,maybe\n"])
def test_a_row_that_expects_nothing_is_refused(text):
    written(text, "team/t.csv")
    with pytest.raises(NormevalError, match=r"line 2: .*true or false"):
        check_policy(written("steps: []\ntests: {file: t.csv}"))


def test_known_failures_in_the_policy_fail_no_check(cli):
    own = written("extends: squad-official\ntests: {match: [[a b, c]], known_failures: [[a b, c]]}")
    done = cli("policy", "check", own)
    assert (done.exit_code, done.stdout) == (0, "own: 0 of 1 tests passed, with 1 known failure.\n")
    with pytest.raises(PolicyError, match="none of the tests"):
        check_policy({"steps": [], "tests": {"known_failures": [["a", "b"]]}})


@pytest.mark.parametrize(
    ("name", "options", "prediction", "gold", "expected"),
    [
        ("substring_overlap", {}, "9", "1984", 1),
        ("substring_overlap", {"within": "prediction"}, "9", "1984", 0),
        ("substring_overlap", {"within": "gold"}, "1984", "9", 0),
        ("substring_overlap", {}, "", "x", 0),
        ("substring_overlap", {}, "", "", 1),
        ("substring_overlap", {"empty": "zero"}, "", "", 0),
        ("substring_overlap", {"empty": "inside"}, "", "x", 1),
        ("shared_words", {}, "a b", "b c", 1),
        ("shared_words", {"need": "gold"}, "a b", "b c", 0),
        ("shared_words", {"need": "gold"}, "c a b", "b c", 1),
        ("shared_words", {"need": "both"}, "c a b", "b c", 0),
        ("jaccard", {}, "a b b", "b c d", 0.25),
    ],
)
def test_loose_rules(name, options, prediction, gold, expected):
    assert measure(prediction, gold, {"metrics": [{name: options}]})[name] == expected


def test_the_example_of_a_legal_policy_fails_only_where_it_says_so():
    check = check_policy(Path(__file__).parents[2] / "docs/examples/legal.yaml")
    assert (check.tests, check.failures, len(check.known_failures)) == (68, (), 1)

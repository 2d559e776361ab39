"""A policy for each row, and users' policies that share a shipped name."""

import json

import pytest
import yaml

import normeval

SELECT = {"by": "lang", "policies": {"ko": "korquad", "zh": "mlqa-zh"}, "default": "squad-official"}
ROWS = [
    ("ko", "서울 특별시", "서울"),
    ("zh", "北京市", "北京"),
    ("en", "the Oslo fjord", "Oslo"),
    ("ko", None, "부산"),
]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = (
        {"id": f"q{n}", "lang": lang, "prediction": text, "answers": [gold], "ok": n == 1}
        for n, (lang, text, gold) in enumerate(ROWS)
    )
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "mixed.yaml").write_text(yaml.dump({"select": SELECT}))
    return tmp_path


def test_each_row_is_scored_by_its_own_policy(files, cli):
    done = cli("score", "rows.jsonl", "-p", "mixed.yaml", "--format", "json", "--by", "lang")
    [result] = json.loads(done.stdout)["results"]
    own = [
        normeval.score(text, gold, SELECT["policies"].get(lang, "squad-official")).f1
        for lang, text, gold in ROWS
    ]
    assert result["f1"] == pytest.approx(25 * sum(own))
    assert result["by"]["groups"]["zh"]["f1"] == pytest.approx(80)
    assert result["selected"] == {"korquad": 2, "mlqa-zh": 1, "squad-official": 1}


@pytest.mark.parametrize("command", [["audit"], ["calibrate", "--label", "ok"], ["score"]])
def test_commands_read_the_column_even_from_standard_input(files, cli, command):
    done = cli(*command, "-", "-p", "mixed.yaml", stdin=(files / "rows.jsonl").read_text())
    assert done.exit_code == 0, done.stderr
    assert "policy:mixed" in done.stdout


def test_one_row_needs_the_columns_value(files, cli):
    done = cli("explain", "北京市", "北京", "-p", "mixed.yaml", "--field", "lang=ZH")
    assert "takes mlqa-zh" in done.stdout
    assert "--field lang=VALUE" in cli("explain", "a", "b", "-p", "mixed.yaml").stderr
    assert normeval.score("北京市", "北京", "mixed.yaml", fields={"lang": "zh"}).f1 == 0.8
    report = normeval.evaluate(["北京市"], ["北京"], "mixed.yaml", fields={"lang": ["zh"]})
    assert report.results[0].f1 == pytest.approx(80)


def test_a_value_without_a_policy_names_the_row(files):
    policy = {"select": {"by": "lang", "policies": SELECT["policies"]}}
    with pytest.raises(normeval.NormevalError, match=r"rows, row q2: .*no policy for lang 'en'"):
        normeval.evaluate(normeval.read("rows.jsonl"), policies=policy)


@pytest.mark.parametrize(
    "change",
    [{"by": "language"}, {"default": "raw"}, {"policies": {"ko": "korquad", "zh": "mlqa-en"}}],
)
def test_the_digest_covers_every_branch(change):
    digests = (normeval.load_policy({"select": own}).digest for own in (SELECT, SELECT | change))
    assert len(set(digests)) == 2


def test_a_childs_changes_reach_every_branch_and_survive_show(files):
    child = {"extends": "mixed.yaml", "extract": ["extract_first_line"], "select": {"by": "l"}}
    assert normeval.score("北京\nor not", "北京", child, fields={"l": "zh"}).exact_match == 1
    (files / "shown.yaml").write_text(normeval.show_policy(child))
    assert normeval.load_policy("shown.yaml").digest == normeval.load_policy(child).digest


def test_keys_are_taken_as_typed(files):
    (files / "typed.yaml").write_text("select: {by: kind, policies: {no: raw, 2: squad-v1}}")
    matches = [
        normeval.score("A b", "b", "typed.yaml", fields={"kind": kind}).exact_match
        for kind in ("no", 2, "2.0")
    ]
    assert matches == [0, 1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("select: {by: a, policies: {x: broken.yaml}}", "a cycle"),
        ("select: {by: a, policies: {x: mixed.yaml}}", "selects too"),
        ("select: {policies: {x: raw}}", "needs `by` and `policies`"),
        ("select: {by: a, policies: {x: raw, X: raw}}", "the same value"),
        ("select:\n  by: a\n  policies:\n    x: {steps: [lowrcase]}", "line 4: select.policies.x"),
        ("extends: raw\nselect: {by: a, policies: {x: raw}}", "selects nothing"),
    ],
)
def test_mistakes(files, text, message):
    (files / "broken.yaml").write_text(text)
    with pytest.raises(normeval.PolicyError, match=message):
        normeval.load_policy("broken.yaml")


@pytest.mark.parametrize("name", ["financial", "longbench", "squad-official", "llm"])
def test_a_users_policy_may_have_a_shipped_name(files, cli, name):
    (files / f"{name}.yaml").write_text("extends: raw")
    alone = normeval.evaluate(["a"], ["a"], f"{name}.yaml")
    assert alone[name].signature.endswith("|source:user")
    assert f"{name} (user)" in alone.render()
    both = normeval.evaluate(["A b"], ["a b"], [f"{name}.yaml", name])
    assert [(r.policy, r.exact_match) for r in both] == [(f"{name} (user)", 0), (name, 100)]
    assert both.results[0].signature == alone[name].signature


def test_a_namesake_that_scores_alike_is_not_marked():
    shipped = normeval.load_policy("financial")
    assert normeval.load_policy({"name": "financial", "extends": "financial"}).signature == (
        shipped.signature
    )


def test_a_namesake_that_was_built_in_python_is_marked_too():
    [result] = normeval.evaluate(["a"], ["a"], normeval.Policy(name="squad-official"))
    assert result.signature.endswith("|source:user")


def test_no_file_stands_in_for_a_default(files):
    for name in ("squad-official", "raw"):
        (files / name).write_text("steps: [casefold]")
    [result] = normeval.evaluate(["The A"], ["a."])
    assert (result.exact_match, result.baseline.exact_match) == (100, 0)


def test_equal_steps_give_equal_scores_however_the_policy_was_built():
    shipped = normeval.load_policy("llm-reward")
    extract = tuple(type(step)(**step.options()) for step in shipped.extract)
    rebuilt = normeval.Policy(
        name="mine", extract=extract, steps=shipped.steps, accept=shipped.accept
    )
    assert rebuilt.digest == shipped.digest
    for output, expected in [("<answer>Oslo</answer>", 1), ("Oslo", 0)]:
        assert normeval.score(output, "Oslo", rebuilt).exact_match == expected


def test_a_file_without_a_suffix_keeps_its_meaning(files):
    (files / "longbench").write_text("extends: raw")
    assert normeval.load_policy("longbench").digest == normeval.load_policy("raw").digest


def test_accept_and_reject_tests_try_the_verdict():
    policy = {"extends": "squad-official", "accept": {"metric": "contains"}}
    tests = {
        "differ": [["not Oslo", "Oslo"]],
        "accept": [["in Oslo", "Oslo", "Where?"], ["Rome", "Oslo"]],
        "reject": [["not Oslo", "Oslo"]],
    }
    check = normeval.check_policy(policy | {"tests": tests})
    assert check.tests == 4
    assert [text.partition(" for ")[0] for text in check.failures] == [
        "'Rome' should be accepted",
        "'not Oslo' should be rejected",
    ]


def test_a_users_step_keeps_an_id_that_its_parent_has_gained():
    own = {"extract_pattern": {"id": "extract_json", "pattern": "=> (.*)"}}
    policy = normeval.load_policy({"extends": "llm", "extract": [own]})
    assert normeval.score('{"answer": "so => Oslo"}', "Oslo", policy).exact_match == 1
    assert policy.extract[-1].id == "extract_json"


def test_a_steps_caution_is_a_warning_of_runs_and_checks():
    policy = {"steps": [{"numbers": {"locale": "ru"}}]}
    [warning] = normeval.evaluate(["1"], ["1"], policy).warnings
    assert "cannot read the number words of ru" in warning
    assert warning.endswith(normeval.check_policy(policy).warnings[0])


def test_a_fallback_on_both_sides_loads_with_a_warning():
    policy = {"steps": [{"extract_pattern": {"pattern": "[0-9]+", "otherwise": ""}}]}
    [warning] = normeval.evaluate(["1"], ["1"], policy).warnings
    assert "makes all texts equal in which it finds nothing" in warning

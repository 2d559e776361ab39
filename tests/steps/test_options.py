"""Alias files, and options that are refused."""

import pickle

import pytest

import normeval
from normeval.base.errors import PolicyError

TABLE = {"myocardial infarction": ["MI", "heart attack"], "Ménière, disease of": ["MD"]}
SAVED_AS = {
    "plain.csv": 'myocardial infarction,MI,heart attack\n"Ménière, disease of",MD\n',
    "excel.csv": "\ufeffmyocardial infarction,MI,heart attack\r\n"
    '"Ménière, disease of",MD,\r\n,,\r\n',
    "semicolons.csv": "Ménière, disease of;MD;\r\nmyocardial infarction;MI;heart attack\r\n",
    "typed.csv": 'myocardial infarction, MI , heart attack\n\n"Ménière, disease of", MD',
    "header.csv": "Canonical,Alias 1,Alias 2\nmyocardial infarction,MI,heart attack\n"
    '"Ménière, disease of",MD',
    "alias first.tsv": "abbreviation\tmeaning\nMI\tmyocardial infarction\n"
    "heart attack\tmyocardial infarction\nMD\tMénière, disease of\n",
    "table.yaml": "myocardial infarction: [MI, heart attack]\nMénière, disease of: [MD]\n",
}


def with_step(name, **options):
    return normeval.load_policy({"steps": [{name: options}]})


def with_file(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    (folder / "policy.yaml").write_text(f"steps: [aliases: {{file: {name}}}]")
    return normeval.load_policy(folder / "policy.yaml")


@pytest.mark.parametrize("name", SAVED_AS)
def test_an_alias_file_is_the_same_as_its_table(tmp_path, name):
    policy = with_file(tmp_path, name, SAVED_AS[name])
    (tmp_path / name).unlink()
    assert policy.digest == with_step("aliases", table=TABLE).digest
    assert pickle.loads(pickle.dumps(policy)).normalize("MD") == "Ménière, disease of"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "no aliases"),
        ("a.csv", "x,y\nlonely\n", "line 2"),
        ("a.csv", 'x,"y\nz,w\n', "quotes"),
        ("a.csv", "é,e".encode("cp1252"), "UTF-8"),
        ("a.csv", "x,y;z", "mixes commas and semicolons"),
        ("a.csv", "x,y|z", "column of its own"),
        ("a.csv", 'term,aliases\nx,"y, z"', "column of its own"),
        ("a.csv", "term,alias,notes\nx,y,see above", "Remove any others"),
        ("a.csv", "physical therapy,PT\nprothrombin time,PT", "two meanings"),
        ("a.yaml", "nitric oxide: [NO]", "Quote"),
        ("a.yaml", "[x, y]", "canonical"),
        ("a.xlsx", "x", ".csv"),
    ],
)
def test_a_bad_alias_file_is_refused(tmp_path, name, content, message):
    with pytest.raises(PolicyError, match=message):
        with_file(tmp_path, name, content)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("aliases", {}, "no aliases"),
        ("aliases", {"file": "absent.csv"}, "cannot be read"),
        ("aliases", {"table": {"a b": ["PT"], "c d": ["P.T."]}}, "two meanings"),
        ("aliases", {"table": {"a b": ["copd"], "c d": ["COPD"]}}, "two meanings"),
        ("aliases", {"table": {"first": ["second"], "second": ["third"]}}, "two meanings"),
        ("aliases", {"table": {"x": ["-"]}}, "no word"),
        ("units", {"table": {"tbsp": ["T"], "tesla": ["T"]}}, "both"),
        ("numbers", {"locale": "klingon"}, "unknown locale"),
        ("dates", {"locale": "../en"}, "unknown locale"),
        ("dates", {"day_order": "ymd"}, "not allowed"),
    ],
)
def test_bad_options_are_refused(name, options, message):
    with pytest.raises(PolicyError, match=message):
        with_step(name, **options)

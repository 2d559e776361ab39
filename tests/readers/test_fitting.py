"""Golds as letters, and columns by which a policy selects."""

import json

import pytest

import normeval
from normeval import InputError
from normeval.readers import fitted, optional_fields


@pytest.fixture
def golds_under(examples_of):
    def golds_under(names, *paths, fields=()):
        policies = [normeval.load_policy(name) for name in names.split()]
        data = normeval.read(*paths, fields=fields, optional_fields=optional_fields(policies))
        [source] = data.sources[None]
        return [golds for _, golds in examples_of(fitted(source, policies)).pairs]

    return golds_under


@pytest.mark.parametrize(
    "options",
    [
        {"choices": ["Tin", "Iron"]},
        {"options": ["A. Tin", "(B) iron"]},
        {"options": {"B": "Iron", "A": "Tin"}},
        {"choices": {"text": ["Tin", "Iron"], "label": ["A", "B"]}},
        {"choices": "['Tin' 'Iron']"},
        {"option_a": "Tin", "option_b": "Iron", "option_x": ""},
        {"A": "Tin", "B": "Iron"},
    ],
    ids=str,
)
def test_an_options_text_becomes_its_letter(options, golds_under, write):
    rows = [{"id": gold, "pred": "B", "gold": gold, **options} for gold in ("Iron", "Tin")]
    assert golds_under("multiple-choice", write("a.jsonl", rows)) == [["B"], ["A"]]
    ours = write("p.json", {"Iron": "B", "Tin": "B"})
    assert golds_under("multiple-choice", ours, "a.jsonl") == [["B"], ["A"]]
    with pytest.raises(InputError, match="a run of its own"):
        golds_under("multiple-choice raw", "a.jsonl")


@pytest.mark.parametrize(("others", "letter"), [("Iron", "A"), ("B", "B")])
def test_the_other_rows_decide_a_gold_that_could_be_either(others, letter, golds_under, write):
    rows = [{"pred": "x", "gold": others, "choices": ["Tin", "Iron"]}] * 3
    rows.append({"pred": "x", "gold": "B", "choices": ["B", "O"]})
    assert golds_under("multiple-choice", write("a.jsonl", rows)) == [["B"]] * 3 + [[letter]]


@pytest.mark.parametrize(
    ("golds", "options", "message"),
    [
        (["Iron", "Tin"], {}, "compares letters"),
        ([0, 1, 2], {"choices": [2, 5, 7]}, "compares letters"),
        (["Iron", "Tin", "Lead"], {"choices": ["Tin", "Iron"]}, "row 3: the gold 'Lead'"),
    ],
)
def test_golds_that_are_no_letters_stop_the_run(golds, options, message, golds_under, write):
    write("a.jsonl", [{"pred": "A", "gold": gold, **options} for gold in golds])
    with pytest.raises(InputError, match=message):
        golds_under("multiple-choice", "a.jsonl")


def test_the_options_are_found_on_standard_input_and_in_lists(cli):
    row = {"pred": "Answer: B", "gold": "Iron", "choices": ["Tin", "Iron"]}
    done = cli("score", "-", "-p", "multiple-choice", "--format", "json", stdin=json.dumps([row]))
    assert json.loads(done.stdout)["results"][0]["exact_match"] == 100
    fields = {"choices": [row["choices"]]}
    report = normeval.evaluate(["B"], ["Iron"], "multiple-choice", fields=fields)
    assert report.results[0].exact_match == 100


def test_files_must_agree_in_the_column_that_selects(golds_under, write):
    gold = write("g.jsonl", [{"id": 1, "lang": "de", "gold": "x"}])
    write("p.jsonl", [{"id": 1, "lang": "DE", "pred": "x"}])
    assert golds_under("mlqa", "p.jsonl", gold, fields=["lang"]) == [["x"]]
    write("p.jsonl", [{"id": 1, "lang": "en", "pred": "x"}])
    assert golds_under("raw", "p.jsonl", gold, fields=["lang"]) == [["x"]]
    with pytest.raises(InputError, match="'en' beside the prediction and 'de' beside the gold"):
        golds_under("mlqa", "p.jsonl", gold, fields=["lang"])

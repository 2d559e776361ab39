"""Each tool's files, through the command line."""

import gzip
import json
import sys
from pathlib import Path

import pytest

from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources


def calls_in(name):
    return list(
        map(json.loads, (Path(__file__).parent / "formats" / name).read_bytes().splitlines())
    )


CALLS, SECOND_CALLS, THIRD_CALLS = (calls_in(f"expected{n}.jsonl") for n in ("", "-2", "-3"))


def results(cli, *arguments, stdin=None):
    done = cli("score", *arguments, "--format", "json", stdin=stdin)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)["results"]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call['predictions']}+{call['gold']}")
def test_every_sample_gives_its_score(call, cli, formats):
    gold = ["--gold", formats / call["gold"]] if call["gold"] else []
    [result] = results(cli, formats / call["predictions"], *gold, *call["options"])
    assert (result["exact_match"], round(result["f1"], 3)) == (call["exact_match"], call["f1"])


@pytest.mark.parametrize("call", SECOND_CALLS, ids=lambda call: call["args"][0])
def test_every_further_sample_gives_its_outcome(call, cli, formats, monkeypatch):
    monkeypatch.chdir(formats)
    done = cli("score", *call["args"], "--format", "json")
    if "says" in call:
        warnings = json.loads(done.stdout)["warnings"]
        assert any(call["says"] in text.removeprefix(call["args"][0]) for text in warnings)
    else:
        [result] = json.loads(done.stdout)["results"]
        wanted = call.keys() - {"args"}
        assert {key: round(result[key], 3) for key in wanted} == {key: call[key] for key in wanted}


@pytest.mark.parametrize("call", THIRD_CALLS, ids=lambda call: call["args"][0])
def test_every_sample_of_todays_tools_gives_its_outcome(call, cli, formats, monkeypatch):
    monkeypatch.chdir(formats)
    done = cli("score", *call["args"], "--format", "json")
    if call.get("error") or (call.get("or_error") and done.exit_code):
        assert done.exit_code == 2, call["why"]
        assert call.get("says", "error") in done.stderr
        assert "never_says" not in call or call["never_says"] not in done.stderr
        return
    assert done.exit_code == 0, done.stderr
    wanted = {key: call[key] for key in call.keys() - {"args", "why", "or_error"}}
    found = [
        {key: round(result[key], 2) for key in wanted}
        for result in json.loads(done.stdout)["results"]
    ]
    assert wanted in found, call["why"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "name", ["flat/rows.json", "flat/rows.jsonl", "flat/rows_bom_crlf.csv", "inspect/log.eval"]
)
def test_standard_input_is_told_by_its_content(name, pack, cli, formats):
    [result] = results(cli, "-", stdin=pack((formats / name).read_bytes()))
    assert (result["system"], result["exact_match"], result["total"]) == ("stdin", 50, 4)


def test_the_note_names_layout_fields_join_and_policy(read, formats, monkeypatch):
    monkeypatch.chdir(formats / "hotpotqa")
    assert read("predictions.json", "dev.json").note == (
        "predictions.json: id-to-answer map (JSON), joined on ids to dev.json: "
        "HotpotQA (JSON; id: _id, golds: answer). Its own scorer is --policy hotpotqa."
    )


def test_each_filter_of_lm_eval_is_a_system(cli, formats):
    [log] = formats.glob("lm_eval/*two_filters*")
    filters = dict.fromkeys(json.loads(line)["filter"] for line in log.read_text().splitlines())
    found = [(result["system"], result["total"]) for result in results(cli, log, "--name", "run")]
    assert found == [(f"run:{name}", 4) for name in filters]
    assert [r["system"] for r in results(cli, log, "--name", "a", "--name", "b")] == ["a", "b"]


def test_lm_eval_without_a_filter_or_listed_golds(read, write):
    rows = [
        {"doc_id": 0, "doc": {"answer": 2}, "target": "['a', 'b']", "filtered_resps": ["a"]},
        {"doc_id": 1, "doc": {"answer": 0}, "target": "[42]", "filtered_resps": ["c"]},
    ]
    assert read(write("log.jsonl", rows)).pairs == [("a", ["a", "b"]), ("c", ["[42]"])]


def test_lm_eval_likelihoods_are_no_answers(read, write):
    row = {"doc_id": 0, "doc": {}, "target": "1", "filtered_resps": [["-1.2", "False"]]}
    with pytest.raises(InputError, match="log-likelihoods"):
        read(write("log.jsonl", [row]))


def test_lm_eval_joins_a_gold_file_on_the_data_sets_ids(read, formats):
    [log] = formats.glob("lm_eval/*squadv2*")
    assert read(log, formats / "squad_v2/dev.json").ids == ["q1", "q2", "q3", "q4", "q5"]


def test_each_epoch_of_inspect_is_a_system(write, formats, examples_of):
    log = json.loads((formats / "inspect/log.json").read_bytes())
    parts = [{"type": "reasoning", "reasoning": "hm"}, {"type": "text", "text": "attachment://k"}]
    older = {"output": {"choices": [{"message": {"content": parts}}]}, "attachments": {"k": "x"}}
    failed = {"output": {"choices": [], "completion": ""}, "error": {"message": "timeout"}}
    log["samples"] += [
        log["samples"][0] | older | {"epoch": 2, "input": [{"role": "user", "content": "Why?"}]},
        log["samples"][1] | failed | {"epoch": 2},
    ]
    log["status"] = "cancelled"
    first, second = open_sources([write("log.json", log)], None, ReadOptions())
    assert (first.name, second.name) == ("log:epoch-1", "log:epoch-2")
    reading = examples_of(second)
    assert [example.prediction for example in reading.examples] == ["x", None]
    assert reading.examples[0].question == "Why?"
    assert "did not finish" in reading.warnings


def test_a_failed_openai_request_is_missing(read, write, formats):
    rows = list(map(json.loads, (formats / "openai_batch/output.jsonl").read_text().splitlines()))
    rows[0] |= {"response": None, "error": {"code": "expired"}}
    reading = read(write("out.jsonl", rows), formats / "openai_batch/gold.jsonl")
    assert [e.id for e in reading.examples if e.prediction is None] == [rows[0]["custom_id"]]


def test_openai_output_is_never_joined_by_position(read, write, formats):
    with pytest.raises(InputError, match="no fixed order"):
        read(formats / "openai_batch/output.jsonl", write("gold.txt", "a\nb\nc\nd\n"))


def test_drop_answers_are_a_number_spans_or_a_date(read, write):
    blank = {"number": "", "spans": [], "date": {"day": "", "month": "", "year": ""}}
    date = blank | {"date": {"day": "", "month": "May", "year": "1990"}}
    pair = {
        "query_id": "q",
        "answer": blank | {"spans": ["a", "b"]},
        "validated_answers": [blank | {"number": "0"}, date],
    }
    gold = write("gold.json", {"passage": {"qa_pairs": [pair]}})
    [example] = read(write("p.json", {"q": ["b", "a"]}), gold).examples
    assert example.answers == ("a b", "0", "May 1990")
    assert (example.prediction.parts, example.answers[0].parts) == (("b", "a"), ("a", "b"))


def test_triviaqa_counts_human_answers_and_verified_documents(read, write):
    pages = [{"Filename": name, "DocPartOfVerifiedEval": name == "x"} for name in "xy"]
    item = {"QuestionId": "q", "Answer": {"Aliases": ["a"], "HumanAnswers": ["b"]}}
    gold = {"Data": [item | {"SearchResults": pages}], "Domain": "Web", "VerifiedEval": True}
    assert read(write("p.json", {"q--x": "b"}), write("g.json", gold)).pairs == [("b", ["a", "b"])]


def test_flashrag_choices(read, write):
    row = {"choices": ["red", "blue"], "golden_answers": [1], "output": {"pred": "blue"}}
    assert read(write("data.json", [row])).pairs == [("blue", ["blue"])]


def test_n_best_lists_give_their_first_with_a_warning(read, formats):
    nbest = formats / "transformers_run_qa/eval_nbest_predictions.json"
    reading = read(nbest, formats / "squad_v2/dev.json")
    assert reading.pairs[0][0] == "Orlin River"
    assert "n-best" in reading.warnings


def test_a_broken_benchmark_file_is_named(read, write):
    gold = write("dev.json", {"data": [{"paragraphs": [{"context": ""}]}]})
    with pytest.raises(InputError, match=r"looks like SQuAD.*'qas' is absent"):
        read(write("p.json", {"q": "a"}), gold)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_per_example_files_read_back_exactly(name, cli, write, examples_of):
    texts = ["=1+1", "'quoted", "-5", "", None, "a\r\nb", ["x", "y"], "['z']", "\tNA "]
    rows = [{"id": f"-{n}", "prediction": t, "answers": ["=2", ""]} for n, t in enumerate(texts)]
    rows.append({"id": "last", "question": "@who", "prediction": "a", "answers": []})
    paths = [write("a.jsonl", rows), write("b.jsonl", rows[:2])]
    assert cli("score", *paths, "-p", "raw", "-p", "drop", "--per-example", name).exit_code == 0
    given, again = (open_sources(files, None, ReadOptions()) for files in (paths, [name]))
    assert [source.name for source in again] == ["a", "b"]
    assert [examples_of(s).examples for s in again] == [examples_of(s).examples for s in given]
    assert examples_of(again[0]).examples[6].prediction.parts == ("x", "y")


@pytest.mark.parametrize(
    ("module", "name", "package"),
    [
        ("pyarrow", "hf_datasets/validation.parquet", "pyarrow"),
        ("zstandard", "inspect/log.eval", "zstandard"),
        ("python_calamine", None, "python-calamine"),
    ],
)
def test_a_missing_extra_gives_its_command(
    module, name, package, read, write, formats, monkeypatch
):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=f"pip install {package}"):
        read(formats / name if name else write("a.xlsx", b"PK\x03\x04"))


def test_real_squad_files(read, data):
    reading = read(data / "squad/v1-logistic.json", data / "squad/dev-v1.1.json", fields=("title",))
    assert len(reading.examples) == 10_570
    assert len({example.fields["title"] for example in reading.examples}) == 48
    assert "13 ids of 10,570 missing" in reading.warnings
    assert "28 extra ids" in reading.warnings

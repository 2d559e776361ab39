"""What each tool's module makes of its files, beyond the plain samples."""

import json
import sys
import zipfile
from unittest.mock import patch

import pyarrow
import pytest
from pyarrow import parquet

import normeval
from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources
from normeval.readers.layouts import registry
from normeval.readers.layouts.base import Tool

GOLD = [{"custom_id": "a", "answers": []}]


def loaded(path):
    return json.loads(path.read_bytes())


def only_source(path, gold=None, **options):
    [source] = open_sources([path], gold, ReadOptions(**options))
    return source


def lm_eval_row(doc, target, answer="x", **more):
    return {"doc_id": 0, "doc": doc, "target": target, "filtered_resps": [answer], **more}


@pytest.mark.parametrize(
    ("doc", "target", "golds"),
    [
        ({"answers": ["a", "B"]}, " b", ["a", "B"]),
        ({"answers": ["a", "b"]}, "a and b", ["a and b"]),
        ({"answer": ["a", "b"]}, "['c']", ["c"]),
        ({"answers": [["a", "b"], ["c"]]}, "a,b", ["a b", "c"]),
        ({"answers": {"text": []}}, " unanswerable", []),
        ({}, "2 #### 3\n#### 1,000\n", ["1,000"]),
        ({}, "#### Title\nSome text", ["#### Title\nSome text"]),
    ],
)
def test_lm_eval_golds(doc, target, golds, read, write):
    assert read(write("log.jsonl", [lm_eval_row(doc, target)])).pairs == [("x", golds)]


@pytest.mark.parametrize("given", ["Lima", ["Lima"], [["Lima"]]])
def test_lmms_eval_answers_are_whole(given, read, write):
    row = {"doc_id": 0, "target": "a", "filtered_resps": given}
    assert read(write("log.jsonl", [row])).pairs == [("Lima", ["a"])]


@pytest.mark.parametrize("path", ["reply[0]", "reply[0:1]", "reply[-1]", "reply[]"])
def test_no_path_slices_a_string(path, read, write):
    with pytest.raises(InputError, match="No row has"):
        read(write("a.jsonl", [{"reply": "Lima", "gold": "L"}]), prediction_field=path)


def test_no_tool_slices_a_string(read, write):
    doc = {"id": "0", "choices": "Lima", "gold_index": 0}
    row = {"doc": doc, "model_response": {"text": "Oslo"}}
    assert read(write("a.jsonl", [row])).pairs == [("Oslo", ["Lima"])]
    row = {"golden_answers": [0], "choices": "Lima", "pred": "x"}
    assert read(write("a.jsonl", [row])).pairs == [("x", ["Lima"])]


def openai(body):
    return {"custom_id": "a", "response": {"status_code": 200, "body": body}, "error": None}


def chat(content, reason):
    return openai({"choices": [{"message": {"content": content}, "finish_reason": reason}]})


def response(status, *parts):
    return openai({"status": status, "output": [{"type": "message", "content": list(parts)}]})


def anthropic(reason, *blocks):
    message = {"content": list(blocks), "stop_reason": reason}
    return {"custom_id": "a", "result": {"type": "succeeded", "message": message}}


@pytest.mark.parametrize(
    ("row", "prediction"),
    [
        (chat("", "stop"), ""),
        (chat("\n", "length"), None),
        (chat("", "content_filter"), None),
        (chat("Li", "length"), "Li"),
        (openai({"choices": [{"text": "", "finish_reason": "length"}]}), None),
        (openai({"error": {"message": "busy"}}), None),
        (response("completed", {"type": "output_text", "text": ""}), ""),
        (response("incomplete", {"type": "output_text", "text": ""}), None),
        (response("completed", {"type": "refusal", "refusal": "No."}), None),
        (anthropic("max_tokens", {"type": "thinking", "thinking": "Hm"}), None),
        (anthropic("refusal"), None),
        (anthropic("end_turn"), ""),
        (anthropic("end_turn", *({"type": "text", "text": t} for t in ("Li", "ma"))), "Lima"),
        ({"custom_id": "a", "result": {"type": "expired"}}, None),
    ],
)
def test_only_a_finished_empty_answer_declines(row, prediction, read, write):
    assert read(write("out.jsonl", [row]), write("g.jsonl", GOLD)).pairs == [(prediction, [])]


def test_openai_output_may_open_with_any_number_of_failures(read, write):
    failed = [{"custom_id": f"f{n}", "response": None, "error": {}} for n in range(9000)]
    path = write("out.jsonl", [*failed, chat("Lima", "stop")])
    assert read(path, write("g.jsonl", GOLD)).pairs == [("Lima", [])]


def test_a_flat_row_with_openais_names_is_flat(read, write):
    row = {"custom_id": "a", "response": "x", "answer": "y", "error": None}
    assert read(write("a.jsonl", [row])).pairs == [("x", ["y"])]


def promptfoo(*assertions, **more):
    case = {"vars": {"city": "Lima"}, "assert": list(assertions)}
    return {"testCase": case, "success": True, "response": {"output": "x"}, **more}


def test_promptfoo_golds(read, write):
    row = promptfoo(
        {"type": "icontains", "value": "{{ city }}"},
        {"type": "not-equals", "value": "no"},
        {"type": "llm-rubric", "value": "Is polite"},
        {"type": "assert-set", "assert": [{"type": "contains-any", "value": 'a, "b, c"'}]},
        {"type": "contains-all", "value": ["d", "e"]},
    )
    path = write("a.jsonl", [row])
    assert read(path).pairs == [("x", ["Lima a d e", "Lima b, c d e"])]


@pytest.mark.parametrize(
    "assertion",
    [
        {"type": "not-contains", "value": "x"},
        {"type": "equals", "value": "{{ city | upper }}"},
        {"type": "equals", "value": "file://gold.txt"},
    ],
)
def test_promptfoo_tests_without_a_known_gold_are_refused(assertion, read, write):
    with pytest.raises(InputError, match=r"--gold-field vars\."):
        read(write("a.jsonl", [promptfoo(assertion)]))


def test_each_promptfoo_column_is_a_system(write):
    gold = {"type": "equals", "value": "x"}
    rows = [promptfoo(gold, testIdx=0, promptIdx=n, provider={"id": "m"}) for n in range(2)]
    assert normeval.read(write("a.jsonl", rows)).systems == ["a:m:prompt-0", "a:m:prompt-1"]


def test_helm_takes_the_likeliest_completion_and_parts_perturbations(formats, write):
    state = loaded(formats / "helm/scenario_state.json")
    first = state["request_states"][0]
    first["result"]["completions"].insert(0, {"text": "Cusco", "logprob": -3})
    typos = first["instance"] | {"perturbation": {"name": "typos"}}
    for number in range(2000):
        state["request_states"].append(first | {"instance": first["instance"] | {"id": number}})
    state["request_states"].append(first | {"instance": typos})
    dataset = normeval.read(write("s.json", state))
    assert dataset.systems == ["s", "s:typos"]
    assert next(iter(dataset)).prediction == "Lima."
    assert "--samples" in dataset.warnings[0]


def test_a_fuzzy_match_of_openai_evals_takes_the_sampled_answer(read, write):
    event = {"run_id": "r", "event_id": 0, "sample_id": "s"}
    sampling = event | {"type": "sampling", "data": {"sampled": ["Lima"]}}
    match = event | {"type": "match", "data": {"correct": False, "expected": ["a"], "picked": []}}
    assert read(write("r.jsonl", [sampling, match])).pairs == [("Lima", ["a"])]
    with pytest.raises(InputError, match="no match events"):
        read(write("r.jsonl", [sampling, sampling]))


def test_locomo_keeps_its_keys_but_splits_are_not_mixed(read, formats, write):
    path = formats / "locomo/eval.json"
    examples = read(path, fields="conversation").examples
    assert [example.fields["conversation"] for example in examples] == ["1", "1", "0"]
    assert only_source(path, rows="[?category=='1']").official_policy() == "locomo-by-category"
    with pytest.raises(InputError, match="Choose with --rows"):
        read(write("a.json", dict(zip(("dev", "test"), loaded(path).values(), strict=True))))


def test_one_kilt_file_is_not_scored_against_itself(read, formats):
    with pytest.raises(InputError, match="holds no golds"):
        read(formats / "kilt/dev.jsonl")


def test_an_inspect_log_without_samples_says_so(read, write, formats):
    log = loaded(formats / "inspect/log.json") | {"samples": None}
    with zipfile.ZipFile(write("log.eval", b""), "w") as archive:
        archive.writestr("header.json", json.dumps(log))
    for path in ("log.eval", write("log.json", log)):
        with pytest.raises(InputError, match=f"{path}: This Inspect log has no samples"):
            read(path)


def test_inspects_errors_and_cut_offs_are_missing(read, write, formats):
    log = loaded(formats / "inspect/log.json")
    cut_off = {"choices": [{"message": {"content": ""}, "stop_reason": "max_tokens"}]}
    log["samples"][0] |= {"output": {"choices": [], "completion": ""}, "error": {"message": "x"}}
    log["samples"][1] |= {"output": cut_off}
    reading = read(write("log.json", log))
    assert [prediction for prediction, _ in reading.pairs][:3] == [None, None, "Marwick"]
    assert "failed in 1 row. Inspect leaves such samples out of its mean" in reading.warnings


LONGBENCH = {"pred": "a", "answers": ["a"], "all_classes": None}
RULER = {"index": 0, "pred": "a", "outputs": ["a", "b"]}
OPEN_DOMAIN = {"question": "q", "answer": ["a"], "prediction": "a"}
MULTI_HOP = {"supporting_facts": [], "answer": "a", "pred": "a"}


@pytest.mark.parametrize(
    ("name", "row", "policy"),
    [
        ("hotpotqa.jsonl", LONGBENCH, "longbench"),
        ("trec/2wikimqa_e.jsonl", LONGBENCH, "longbench"),
        ("llama-triviaqa_e.jsonl", LONGBENCH, "longbench-triviaqa"),
        ("a.jsonl", LONGBENCH | {"dataset": "multifieldqa_zh"}, "longbench-zh"),
        ("samples_gsm8k_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "lm-eval-gsm8k-flexible"),
        ("triviaqa/samples_nq_open_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "lm-eval-nq-open"),
        ("samples_longbench_triviaqa_e_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "longbench"),
        ("samples_mlqa_zh_en_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "mlqa-zh"),
        ("qa_2.jsonl", RULER, "ruler-any"),
        ("llama-vt.jsonl", RULER, "ruler-all"),
        ("NQ_DPR.jsonl", OPEN_DOMAIN, "nq-open"),
        ("triviaqa-dev.jsonl", OPEN_DOMAIN, "triviaqa"),
        ("a.jsonl", MULTI_HOP, "hotpotqa"),
        ("a.jsonl", MULTI_HOP | {"evidences": []}, "2wikimultihopqa"),
    ],
)
def test_the_official_policy(name, row, policy, write):
    source = only_source(write(name, [row]))
    assert source.official_policy() == policy
    assert f"--policy {policy}." in source.notes[0]


@pytest.mark.parametrize(
    ("name", "row", "reason"),
    [
        ("trec_e.jsonl", LONGBENCH, "scores trec by class names"),
        ("hotpotqa/run.jsonl", LONGBENCH, "depends on the task"),
        ("triviaqa_runs/samples_mine_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "no benchmark"),
        ("samples_longbench_trec_2026-01-01T0.jsonl", lm_eval_row({}, "1"), "no benchmark"),
        ("run.jsonl", RULER, "depends on the task"),
        ("a.jsonl", MULTI_HOP | {"evidences": [], "answer_id": "Q1"}, "id_aliases.json"),
        ("webq.jsonl", OPEN_DOMAIN, "no benchmark"),
    ],
)
def test_why_there_is_no_official_policy(name, row, reason, write):
    with pytest.raises(InputError, match=reason):
        only_source(write(name, [row])).official_policy()


@pytest.mark.parametrize(
    ("predictions", "gold", "policy"),
    [
        ("squad_v1/predictions.json", "squad_v1/dev.json", "squad-v1"),
        ("squad_v2/predictions.json", "squad_v2/dev.json", "squad-official"),
        ("mrqa/predictions.json", "mrqa/dev.jsonl.gz", "squad-v1"),
        ("coqa/predictions.json", "coqa/dev.json", "coqa"),
        ("drop/predictions.json", "drop/dev.json", "drop"),
        ("triviaqa/web-predictions.json", "triviaqa/web-dev.json", "triviaqa"),
        ("hf_evaluate/predictions_v2.json", "hf_evaluate/references_v2.json", "squad-official"),
        ("nq_open/predictions.jsonl", "nq_open/dev.jsonl", "nq-open"),
        ("kilt/predictions.jsonl", "kilt/dev.jsonl", "kilt"),
    ],
)
def test_a_gold_file_tells_the_policy(predictions, gold, policy, formats):
    assert only_source(formats / predictions, formats / gold).official_policy() == policy


@pytest.mark.parametrize(
    ("gold", "golds"),
    [
        ({"id": 1, "question_decomposition": [], "answer": "a", "answer_aliases": ["b"]}, "ab"),
        ({"id": 1, "subj": "s", "prop": "p", "possible_answers": '["a", "b"]'}, "ab"),
        ({"task_id": 1, "Final answer": "a"}, "a"),
    ],
)
def test_musique_popqa_and_gaia(gold, golds, read, write):
    key = next(iter(gold))
    rows = [{key: 0, "model_answer": "y"}, {key: 1, "model_answer": "x"}]
    assert read(write("p.jsonl", rows), write("g.jsonl", [gold])).pairs == [("x", list(golds))]


@pytest.mark.parametrize(("right", "is_far"), [(5, False), (6, False), (7, True), (3, True)])
@pytest.mark.parametrize("more", [{}, {"filter": "none"}], ids=["streamed", "buffered"])
def test_a_total_far_from_the_tools_own_is_remarked(right, is_far, more, write):
    rows = [
        lm_eval_row({}, "x" if n % 2 else "y", doc_id=n, exact_match=float(n < right), **more)
        for n in range(10)
    ]
    warnings = normeval.evaluate(normeval.read(write("log.jsonl", rows))).warnings
    assert [f"average {10 * right}.0" in text for text in warnings] == [True] * is_far


def test_layout_forces_a_tool_or_none(read, write, formats):
    row = {"doc_id": 0, "doc": {}, "filtered_resps": ["a"], "pred": "b", "target": "c"}
    assert read(write("a.jsonl", [row]), layout="flat").pairs == [("b", ["c"])]
    path = write("a.jsonl", [{"doc_id": 0, "doc": {}, "filtered_resps": "a", "target": "c"}])
    assert "lmms-eval samples" in read(path, layout="lmms-eval").note
    squad = formats / "squad_v1"
    assert "SQuAD" in read(squad / "predictions.json", squad / "dev.json", layout="squad").note
    for layout, message in [("hlem", "'helm'"), ("deepeval", "actualOutput"), ("squad", "SQuAD")]:
        with pytest.raises(InputError, match=message):
            read(path, layout=layout)


def test_no_tool_claims_rows_of_the_usual_columns(read, write):
    row = {"id": "1", "question": "Q?", "prediction": "a", "answer": ["a"]}
    assert "flat rows" in read(write("dev.jsonl", [row, row | {"id": "2"}])).note


def test_a_file_has_no_note_if_there_was_nothing_to_choose(read, write):
    rows = [{"id": id, "prediction": "a", "answers": ["a"]} for id in "12"]
    assert read(write("a.jsonl", rows)).note == ""
    assert "triviaqa" in read(write("triviaqa.jsonl", rows)).note
    assert "last row" in read("a.jsonl", keep="last").note
    assert "prediction: id" in read("a.jsonl", prediction_field="id").note


def test_a_tools_function_sees_every_column_of_parquet(write):
    class Quiz(Tool):
        name, marks, prediction = "quiz", ("said", "key"), "said"
        gold = staticmethod(lambda row: [row["key"], *row.get("also", [])])

    table = pyarrow.table({"said": ["b"], "key": ["a"], "also": [["b"]]})
    parquet.write_table(table, write("a.parquet", b""))
    with patch.object(registry.TOOLS, "find", return_value=Quiz):
        [example] = normeval.read("a.parquet", layout="quiz")
    assert example.answers == ("a", "b")


def test_a_package_adds_a_tool_through_its_entry_point(write, tmp_path):
    import subprocess

    write(
        "quiz_tool.py",
        f"from {Tool.__module__} import Tool\n"
        f"from {registry.__name__} import register_tool\n"
        "@register_tool\n"
        "class Quiz(Tool):\n"
        "    name, marks, prediction = 'quiz', ('said', 'key'), 'said.words'\n"
        "    gold = staticmethod(lambda row: row['key'].split('/'))\n",
    )
    write("quiz-1.dist-info/METADATA", "Name: quiz\nVersion: 1\n")
    write("quiz-1.dist-info/entry_points.txt", "[normeval.tools]\nquiz = quiz_tool\n")
    path = write("a.jsonl", [{"said": {"words": "b"}, "key": "a/b"}])
    command = [sys.executable, "-m", "normeval", "score", path, "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "quiz (JSON Lines; prediction: said.words" in done.stderr
    assert json.loads(done.stdout)["results"][0]["exact_match"] == 100

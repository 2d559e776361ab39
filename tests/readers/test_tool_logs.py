"""What tools log beside their answers, and the files whose reading depends on more than a row."""

import json

import pytest

import normeval
from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources


def sources(path, gold=None, **options):
    return open_sources([path], gold, ReadOptions(**options))


def batch_of(path, gold=None, **options):
    [source] = sources(path, gold, **options)
    [batch] = source.batches()
    return batch


def lm_eval(number, target, reply, doc=(), **more):
    row = {"doc_id": number, "doc": dict(doc), "target": target, "filtered_resps": [reply]}
    return row | more


def scored(cli, *arguments):
    done = cli("score", *arguments, "--format", "json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("more", [{}, {"filter": "none"}], ids=["streamed", "buffered"])
def test_row_scores_keep_their_digits(more, write):
    scores = [0.667, True, None, 1e-7, 7]
    rows = [lm_eval(n, "a", "b", f1=score, **more) for n, score in enumerate(scores)]
    batch = batch_of(write("log.jsonl", rows))
    assert batch.tool_scores == {"f1": ["0.667", "1", None, "0.0000001", None]}
    assert batch.take([1, 0]).tool_scores == {"f1": ["1", "0.667"]}


def test_row_scores_follow_their_rows_through_a_join(write):
    rows = [lm_eval(n, "a", "b", {"id": id}, f1=n) for n, id in enumerate("yx")]
    gold = write("gold.json", {"x": "a", "z": "a", "y": "a"})
    assert batch_of(write("log.jsonl", rows), gold).tool_scores == {"f1": ["1", None, "0"]}


def openai(id, body):
    return {"custom_id": id, "response": {"body": body}}


def test_each_sample_is_cut_off_or_not(write):
    choices = [{"text": "a", "finish_reason": reason} for reason in ("stop", "length")]
    path = write("out.jsonl", [openai("y", {"choices": choices})])
    gold = write("gold.json", {"x": "a", "y": "a"})
    assert batch_of(path, gold, samples=True).cut_off == [False, False, False, True]
    assert batch_of(path, gold).cut_off == [False, False]


@pytest.mark.parametrize(
    "row",
    [
        openai("x", {"output": [], "incomplete_details": {"reason": "max_output_tokens"}}),
        {
            "custom_id": "x",
            "result": {
                "type": "succeeded",
                "message": {"content": [], "stop_reason": "max_tokens"},
            },
        },
        {
            "testIdx": "x",
            "testCase": {},
            "success": False,
            "response": {"output": "Li", "finishReason": "length"},
        },
        {
            "id": "x",
            "epoch": 1,
            "target": "a",
            "messages": [],
            "output": {"choices": [{"message": {"content": "Li"}, "stop_reason": "max_tokens"}]},
        },
        {
            "instance": {"id": "x"},
            "request": {},
            "train_trial_index": 0,
            "result": {"completions": [{"text": "Li", "finish_reason": {"reason": "length"}}]},
        },
    ],
    ids=["openai", "anthropic", "promptfoo", "inspect", "helm"],
)
def test_a_tool_tells_of_a_cut_off_reply(row, write):
    assert batch_of(write("a.jsonl", [row]), write("g.json", {"x": "a"})).cut_off == [True]


@pytest.mark.parametrize("gold", ["?", ["?"], "None", "answer", "gpt_answer", -1, "<unk>"])
def test_a_placeholder_in_every_row_stops_the_run(gold, read, write):
    rows = [{"prediction": "a", "answer": gold}] * 300
    with pytest.raises(InputError, match="placeholder"):
        read(write("a.jsonl", rows))
    assert len(read("a.jsonl", allow="placeholders").pairs) == 300
    assert len(read(write("a.jsonl", [*rows, {"prediction": "a", "answer": "b"}])).pairs) == 301


@pytest.mark.parametrize("gold", ["yes", "no_answer", "Target", "0"])
def test_one_real_answer_may_be_every_rows(gold, read, write):
    assert len(read(write("a.jsonl", [{"prediction": "a", "answer": gold}] * 2)).pairs) == 2


def test_an_index_is_read_only_where_the_scores_show_its_options(read, write):
    def log(right, wrong):
        doc = {"choices": ["red", "blue"]}
        rows = [lm_eval(0, "1", right, doc, exact_match=1), lm_eval(1, "0", wrong, doc)]
        return write("log.jsonl", rows)

    assert read(log(" blue", "x")).pairs == [(" blue", ["blue"]), ("x", ["red"])]
    assert read(log("1", "2")).pairs == [("1", ["1"]), ("2", ["0"])]
    with pytest.raises(InputError, match="index into choices"):
        read(log("B", "B"))
    assert read(log("B", "B"), write("g.txt", "B\nA\n")).pairs == [("B", ["B"]), ("B", ["A"])]


@pytest.mark.parametrize(
    ("stated", "logged", "policy", "needs_proof", "metrics"),
    [
        ([{"name": "exact"}], ["exact"], "inspect", False, ["exact_match"]),
        ([{"name": "includes"}, {"name": "f1"}], ["includes", "f1"], "inspect", False, ["f1"]),
        ([{"name": "f1", "options": {"stop_words": ["x"]}}], ["f1"], "inspect", True, ["f1"]),
        (None, ["exact"], "inspect", True, ["exact_match"]),
        ([{"name": "match"}], ["match"], None, False, ["exact_match"]),
        (None, [], None, False, []),
    ],
)
def test_inspects_scorer_decides(stated, logged, policy, needs_proof, metrics, formats, write):
    log = json.loads((formats / "inspect/log.json").read_bytes())
    log["eval"]["scorers"] = stated
    for sample in log["samples"]:
        sample["scores"] = {name: {"value": "C"} for name in logged}
    [source] = sources(write("log.json", log))
    assert (source.own_policy, source.needs_proof) == (policy, needs_proof)
    is_named = "Its own scorer" in source.notes[0] or "-p official takes" in source.notes[0]
    assert is_named == (bool(policy) and not needs_proof)
    assert list(next(source.batches()).tool_scores) == metrics


def test_helm_applies_its_pattern_and_heeds_the_runs_metrics(read, formats, write):
    state = json.loads((formats / "current/helm/choice/scenario_state.json").read_bytes())
    state["adapter_spec"]["output_mapping_pattern"] = r"\b([AB])\b"
    state["request_states"][1]["result"]["completions"][0]["text"] = "It is B."
    reading = read(write("s.json", state))
    assert [prediction for prediction, _ in reading.pairs] == ["Oslo", "Lima", None, "Lima"]
    assert "no option's letter in 1 row" in reading.warnings
    for metric, policy in [("quasi_exact_match", "helm"), ("final_number_exact_match", None)]:
        write("run_spec.json", {"metric_specs": [{"args": {"names": [metric]}}]})
        assert sources("s.json")[0].own_policy == policy


def promptfoo(output, *assertions, **test):
    case = {"assert": [{"type": kind, "value": value} for kind, value in assertions], **test}
    return {"testCase": case, "success": True, "response": {"output": output}}


@pytest.mark.parametrize(
    ("output", "prediction", "is_unclear"),
    [
        ("Thinking: hm\n\nLima", "Lima", False),
        ("Thinking: a\n\nb\nSignature: c2ln\n\nLima\n\nPeru", "Lima\n\nPeru", False),
        ("Thinking: a\n\nb\n\nLima\n", "Lima", True),
        ("Thinking: Fast and Slow", "Thinking: Fast and Slow", False),
    ],
)
def test_promptfoos_reasoning_is_no_answer(output, prediction, is_unclear, read, write):
    reading = read(write("a.jsonl", [promptfoo(output, ("equals", "Lima"), ("contains", "Li"))]))
    assert reading.pairs == [(prediction, ["Lima"])]
    assert ("last paragraph" in reading.warnings) == is_unclear


def test_promptfoos_assertions_that_need_not_all_hold_are_refused(read, write):
    row = promptfoo("a", ("contains", "a"), ("contains", "b"), threshold=0.5)
    with pytest.raises(InputError, match="do not state one answer"):
        read(write("a.jsonl", [row]))


def test_each_promptfoo_repeat_is_a_system(formats, examples_of):
    found = sources(formats / "current/promptfoo/repeat.json")
    assert [source.name[-8:] for source in found] == ["repeat-1", "repeat-2", "repeat-3"]
    assert [examples_of(source).ids for source in found] == [["0", "3"]] * 3


def test_each_model_in_locomo_is_a_system(write, examples_of):
    questions = [
        {"question": "q", "answer": 7, "category": 2, "a_prediction": "7", "b_prediction": "8"},
        {"question": "r", "adversarial_answer": "x", "category": 5, "a_prediction": "x"},
    ]
    path = write("qa.json", [{"sample_id": "c", "qa": questions}])
    assert {source.name: examples_of(source).pairs for source in sources(path)} == {
        "qa:a": [("7", ["7"]), ("x", [])],
        "qa:b": [("8", ["7"]), (None, [])],
    }


def test_mem0_leaves_category_5_out(read, write):
    rows = [{"question": "q", "answer": "a", "response": "b", "category": n} for n in (1, 5)]
    reading = read(write("a.json", {"0": rows}))
    assert len(reading.pairs) == 1
    assert "category 5 (1 row) is left out" in reading.warnings
    assert sources("a.json")[0].own_policy is None


def test_musique_full_pairs_the_two_rows_of_an_id_in_order(read, write):
    gold = {"id": "x", "question_decomposition": [], "answer": "a", "answer_aliases": []}
    golds = write("g.jsonl", [gold | {"answerable": given} for given in (False, True)])
    rows = [{"id": "x", "predicted_answer": text, "predicted_answerable": True} for text in "bc"]
    assert read(write("p.jsonl", rows), golds).pairs == [("c", ["a"])]


def test_each_file_of_mkqa_takes_the_golds_of_its_language(read, write, examples_of):
    answers = {"de": [{"text": "Wien"}], "it": [{"text": None}, {"text": "a", "aliases": ["b"]}]}
    gold = write("mkqa.jsonl", [{"example_id": 1, "queries": {}, "answers": answers}])
    row = {"example_id": 1, "prediction": None, "binary_answer": ""}
    paths = [write(name, [row]) for name in ("de.jsonl", "preds_it.jsonl")]
    found = open_sources(paths, gold, ReadOptions())
    assert [source.own_policy for source in found] == ["mkqa-de", "mkqa-it"]
    assert [examples_of(s).pairs for s in found] == [[("", ["Wien"])], [("", ["", "a", "b"])]]
    with pytest.raises(InputError, match="many languages") as refusal:
        read(write("gemma-it.jsonl", [row]), gold)
    advised = str(refusal.value).split('"')[-2].replace(".de", ".it")
    assert read("gemma-it.jsonl", gold, gold_field=advised).pairs == [("", ["", "a", "b"])]


def test_a_broken_file_of_aliases_is_named(read, write):
    row = {"supporting_facts": [], "evidences": [], "answer": "a", "answer_id": "Q", "pred": "a"}
    write("id_aliases.json", '{"Q_id": "Q", "aliases": [], "demonyms": []}\n{"Q_id": "R"}\n')
    with pytest.raises(InputError, match=r"id_aliases\.json, line 2"):
        read(write("a.jsonl", [row]))
    write("id_aliases.json", "")
    with pytest.raises(InputError, match=r"id_aliases\.json is empty"):
        read("a.jsonl")


def test_self_rags_results(cli, write):
    results = {"preds": ["in Oslo", "oslo"], "prompts": ["p", "q"], "metric_results": [1, 0]}
    gold = write("g.jsonl", [{"question": text, "answers": ["Oslo"]} for text in "pq"])
    path = write("r.json", results | {"metric": "match"})
    [result] = scored(cli, path, "--gold", gold, "-p", "official")["results"]
    assert (result["policy"], result["substring_match"]) == ("self-rag", 50)


def test_rulers_average_takes_each_tasks_own_metric(write):
    for task in ("qa_1", "vt"):
        write(f"m/{task}.jsonl", [{"index": 0, "pred": "a", "outputs": ["a", "b"]}] * 2)
    evaluation = normeval.evaluate(normeval.read("{system}/{dataset}.jsonl"), policies="official")
    [average] = evaluation.averages
    assert average.percent("string_match") == 75

"""Several predictions for one question."""

import json

import pytest

import normeval
from normeval.base.errors import InputError
from normeval.readers import ReadOptions, memory_source, open_sources

ROWS = [
    {"id": "a", "question": "A?", "pred": "1", "gold": "x", "model": "m1"},
    {"id": "b", "question": "B?", "pred": "2", "gold": "y", "model": "m2"},
    {"id": "a", "question": "A?", "pred": ["3", None], "gold": "x", "model": "m3"},
]
SAMPLES = [["1", "3", None], ["2"]]


def without(*keys):
    return [{key: row[key] for key in row if key not in keys} for row in ROWS]


def source_of(path, gold=None, **options):
    [source] = open_sources([path], gold, ReadOptions(samples=True, **options))
    return source


def questions(source):
    found = []
    for batch in source.batches():
        assert sum(batch.samples) == len(batch) == len(batch.answers)
        texts = iter(batch.predictions)
        found += [[next(texts) for _ in range(count)] for count in batch.samples]
    return found


@pytest.mark.parametrize("lacking", [(), ("id",), ("question",)])
@pytest.mark.parametrize("has_gold_file", [False, True])
def test_rows_and_lists_are_samples(lacking, has_gold_file, write):
    gold = write("g.jsonl", without("pred")[:2]) if has_gold_file else None
    source = source_of(write("p.jsonl", without(*lacking)), gold, fields="model")
    assert questions(source) == SAMPLES
    [batch] = source.batches()
    assert batch.answers == [["x"], ["x"], ["x"], ["y"]]
    assert batch.fields == {"model": ["m1", "m3", "m3", "m2"]}
    assert batch.has_ids == (has_gold_file or "id" not in lacking)


def test_a_gold_file_may_repeat_its_ids_too(write):
    assert questions(source_of(write("p.jsonl", ROWS), write("g.jsonl", ROWS))) == SAMPLES


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.json", {"b": ["2"], "a": ["1", "3"]}),
        ("p.json", [["1", "3"], ["2"]]),
        ("p.csv", "id,pred\na,\"['1', '3']\"\nb,2\n"),
    ],
)
def test_lists_in_other_shapes(name, content, write):
    source = source_of(write(name, content), write("g.jsonl", ROWS[:2]))
    assert questions(source) == [["1", "3"], ["2"]]


def test_a_question_without_an_answer_has_as_many_samples_as_the_rest(write):
    source = source_of(write("p.json", {"b": ["1", "2", "3"]}), write("g.jsonl", ROWS[:2]))
    assert questions(source) == [[None] * 3, ["1", "2", "3"]]


@pytest.mark.parametrize("lacking", [(), ("id",)])
def test_samples_with_different_golds_are_refused(lacking, write):
    rows = without(*lacking)
    rows[2]["gold"] = "z"
    with pytest.raises(InputError, match=r"different golds: \['x'\] in row 1, \['z'\] in row 3"):
        source_of(write("p.jsonl", rows))


def test_choices_repeats_and_epochs(formats, write):
    folder = formats / "openai_batch"
    source = source_of(folder / "three_choices.jsonl", folder / "gold_two.jsonl")
    assert questions(source) == [["x", "Mary Shelley", "Mary Shelley"], ["Oslo", "y", "z"]]
    row = {"doc_id": 0, "doc": {}, "target": "x", "resps": [["a", "b"]]}
    for kept, samples in [("A", ["a", "b"]), (["A", "B"], ["A", "B"])]:
        assert questions(source_of(write("l.jsonl", [row | {"filtered_resps": [kept]}]))) == [
            samples
        ]
    log = json.loads((formats / "inspect/log.json").read_bytes())
    log["samples"] += [sample | {"epoch": 2} for sample in log["samples"]]
    assert questions(source_of(write("log.json", log)))[1] == ["15", "15"]
    assert "--samples" in normeval.read("log.json").notes[0]


def test_without_the_option_the_messages_name_it(read, write):
    with pytest.raises(InputError, match=r"duplicate id 'a'.*--samples"):
        read(write("p.jsonl", ROWS[:2] * 2))
    row = {"doc_id": 0, "doc": {}, "target": "x", "resps": [["a", "b"]], "filtered_resps": ["a"]}
    assert "--samples" in read(write("l.jsonl", [row])).warnings


def test_a_question_is_never_split_across_batches(write):
    rows = [{"id": n % 900, "pred": str(n), "gold": "x"} for n in range(6300)]
    source = source_of(write("p.jsonl", rows))
    assert max(map(len, source.batches())) <= 2000
    assert questions(source) == [[str(n) for n in range(id, 6300, 900)] for id in range(900)]


@pytest.mark.parametrize(
    ("predictions", "answers", "more"),
    [
        (SAMPLES, ["x", "y"], {}),
        (["1", "2", ["3", None]], ["x", "y", "x"], {"ids": [7, 8, 7]}),
        (["1", "2", ["3", None]], ["x", "y", "x"], {"fields": {"question": ["A?", "B?", "A?"]}}),
        ({"b": "2", "a": ("1", "3", None)}, {"a": "x", "b": "y"}, {}),
    ],
)
def test_samples_in_memory(predictions, answers, more):
    assert questions(memory_source(predictions, answers, samples=True, **more)) == SAMPLES


def test_a_chat_is_one_sample():
    chat = [{"role": "user", "content": "Q"}, {"role": "assistant", "content": "1"}]
    source = memory_source([chat, [chat, chat]], ["x", "y"], samples=True)
    assert questions(source) == [["1"], ["1", "1"]]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_per_example_file_of_samples_reads_back(name, cli, write):
    assert cli("score", write("p.jsonl", ROWS), "--samples", "--per-example", name).exit_code == 0
    assert questions(source_of(name)) == SAMPLES
    assert normeval.read(name).systems == ["p:sample-1", "p:sample-2", "p:sample-3"]

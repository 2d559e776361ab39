import gzip
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from hypothesis import given
from hypothesis import strategies as st

from normeval.base.errors import InputError
from normeval.base.limits import MAX_ANSWER_CHARACTERS, MAX_GOLDS, MAX_ROW_BYTES
from normeval.readers import ReadOptions, open_sources, read_probabilities, sources
from normeval.readers.formats.json_lines import LineBlock

ROW = '{"prediction": "a", "answers": ["b"]}'
PAIRS = [("a", ["b"]), ("c", ["d", "e"])]
ROWS = [{"prediction": prediction, "answers": golds} for prediction, golds in PAIRS]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


def many(count):
    return [{"id": f"q{n}", "prediction": str(n), "answers": ["b"]} for n in range(count)]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.JSONL.gz", "a.txt", "a"])
@pytest.mark.parametrize(
    "text",
    [
        LINES,
        LINES.strip(),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        "\n \n" + LINES.replace("\n", "\n\t\n\n"),
        "".join("\ufeff" + line for line in LINES.splitlines(keepends=True)),
        json.dumps(ROWS),
        "\ufeff" + json.dumps(ROWS, indent=2),
        json.dumps({"model": "m", "results": ROWS}),
        json.dumps({"7": ROWS[0], "3": ROWS[1]}),
        json.dumps({"columns": ["prediction", "answers"], "data": PAIRS}),
        LINES.replace('"prediction": "c", "answers"', '"Pred": "c", "answer"'),
    ],
)
def test_the_ways_to_save_rows(name, text, read, write):
    content = gzip.compress(text.encode()) if name.endswith("gz") else text
    assert read(write(name, content)).pairs == PAIRS


def test_an_object_of_columns_or_one_row(read, write):
    columns = {"model": "m", "predictions": ["a", "c"], "references": [["b"], ["d", "e"]]}
    assert read(write("a.json", columns)).pairs == PAIRS
    assert read(write("a.json", ROW)).pairs == read(write("a.jsonl", ROW)).pairs == PAIRS[:1]
    spans = {"prediction": ["a", "b"], "answers": ["a", "b"]}
    assert read(write("a.jsonl", [spans])).pairs == [("a b", ["a", "b"])]


@pytest.mark.parametrize("rows", [None, "[?n > `9`]"])
def test_numbers_keep_their_spelling(rows, read, write):
    line = '{"n": 10, "prediction": 3.10, "answers": [1e3, -0, 12345678901234567890123, true]}\n'
    assert read(write("a.jsonl", line * 2), rows=rows).pairs[1] == (
        "3.10",
        ["1e3", "-0", "12345678901234567890123", "true"],
    )


def test_jmespath_compares_numbers_by_value(read, write):
    choices = [{"text": "worse", "p": 9}, {"text": "best", "p": 10}]
    path = write("a.json", [{"choices": choices, "answer": "b"}])
    assert read(path, prediction_field="max_by(choices, &p).text").pairs == [("best", ["b"])]


def test_texts_stay_as_written(read, write):
    text = '{"prediction": "a\u2028b\x85 \\ud800", "answer": ""}\n{"prediction": "", "answer": []}'
    reading = read(write("a.jsonl", text))
    assert reading.pairs == [("a\u2028b\x85 \ud800", [""]), ("", [])]
    assert not reading.warnings


def test_a_gold_string_is_one_gold(read, write):
    reading = read(write("a.jsonl", [{"prediction": "a", "answer": "['a', 'b']"}]))
    assert reading.pairs == [("a", ["['a', 'b']"])]
    assert "looks like a list" in reading.warnings


def test_null_and_absent_predictions_are_missing(write, examples_of):
    rows = [ROWS[0] | {"prediction": None}, {"answers": []}, ROWS[0] | {"prediction": float("nan")}]
    [source] = open_sources([write("a.jsonl", rows)], None, ReadOptions())
    assert examples_of(source) == examples_of(source)
    assert [prediction for prediction, _ in examples_of(source).pairs] == [None] * 3
    assert "in 3 rows" in source.warnings[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (ROW[:-4], "cut short"),
        (ROW + ROW, "one object a line"),
        (ROW + ",", "trailing comma"),
        (f"{ROW},{ROW}\n" + '{"prediction": "a", "answers": ["b"\n"c"]}', "not valid JSON"),
        (ROW.replace('"', "'"), "double quotes"),
        ("```", "code fence"),
        ("[" * 100_000, "nested too deeply"),
        ("[1]", "must be an object"),
        ("null", "must be an object"),
        ('{"prediction": "a"}', "null or absent"),
        ('{"prediction": "a", "answers": [null]}', "gold answer must be"),
        ('{"prediction": {"a": 1}, "answers": []}', "prediction must be"),
        ('{"prediction": "a", "prediction": "b", "answers": []}', "duplicate key"),
        (ROW.replace('"a"', f'"{"a" * (MAX_ANSWER_CHARACTERS + 1)}"'), "limit is 1,000,000"),
        (ROW.replace('"b"', f'"{"a" * (MAX_ANSWER_CHARACTERS + 1)}"'), "limit is 1,000,000"),
        (ROW.replace('["b"]', json.dumps(["b"] * (MAX_GOLDS + 1))), "limit is 10,000"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize("before", [1, 5000])
def test_a_bad_line_is_named(line, message, before, read, write):
    with pytest.raises(InputError, match=f"a.jsonl, line {2 * before + 1}: .*{message}"):
        read(write("a.jsonl", f"{ROW}\n\n" * before + line))


def test_a_huge_line_is_refused_unread(read, write):
    packed = gzip.compress(ROW.encode() + b"\n" + b"a" * (MAX_ROW_BYTES + 9), 1)
    with pytest.raises(InputError, match=r"line 2: .* 64 MiB"):
        read(write("a.jsonl.gz", packed))


def test_a_compressed_document_has_a_limit(read, write, monkeypatch):
    monkeypatch.setattr("normeval.base.input_files.MAX_UNPACKED_BYTES", 50)
    with pytest.raises(InputError, match="unpacks to more"):
        read(write("a.json.gz", gzip.compress(json.dumps(ROWS).encode())))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "", "is empty"),
        ("a.json", "[]", "is empty"),
        ("a.json", "{}", "is empty"),
        ("a.jsonl", "\n \n", "is empty"),
        ("a.json", '{"q1": "a", "q1": "b"}', "duplicate id or key 'q1'"),
        ("a.json", '{"q1": "a"}', "--gold"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", f"[\n{ROW},\n]", "trailing comma"),
        ("a.json", {"dev": ROWS, "test": ROWS}, "Choose with --rows"),
        ("a.json", {"predictions": ["a"], "answers": ["a", "b"]}, "not columns of the same"),
        ("a.json", [["prediction", "answer"], ["a", "b"]], "is a header"),
        ("a.jsonl", LINES.encode("utf-16"), "--encoding"),
        ("a.jsonl", LINES.encode("utf-16-le"), "--encoding"),
        ("a.jsonl", LINES.encode() * 999 + b'"\xe9"', "line 1999.*--encoding"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-12], "cut short"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        ("a.parquet", "text", "not readable Parquet"),
        ("a.eval", "text", "not a readable archive"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_explained(name, content, message, read, write):
    with pytest.raises(InputError, match=message):
        read(write(name, content))


def test_a_directory_or_a_wrong_path(read, tmp_path):
    with pytest.raises(InputError, match="is a directory"):
        read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "absent.jsonl")


def test_another_encoding(read, write):
    assert read(write("a.jsonl", LINES.encode("utf-16")), encoding="utf-16").pairs == PAIRS


PIECES = ["{", "}", "[", "]", ",", '"', '"a":', "1", "{}", "[]", "\n", "\n", " ", "null", "\\"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=9).map("".join).filter(str.strip))
def test_a_block_decodes_exactly_as_its_lines_do(text):
    block = LineBlock("a", text.strip().encode(), 1, True, False, 0, 1.0)
    try:
        expected = [json.loads(line, parse_int=str) for line in text.split("\n") if line.strip()]
    except ValueError:
        with pytest.raises(InputError):
            block.load()
    else:
        assert block.load() == expected


def test_rows_without_ids_are_numbered_past_blank_lines(read, write):
    assert read(write("a.jsonl", f"{ROW}\n \n" * 7000)).ids == list(map(str, range(1, 7001)))


@pytest.mark.parametrize("most", [10**6, 100])
def test_a_late_duplicate_id_names_both_lines(most, read, write, monkeypatch):
    monkeypatch.setattr(sources, "_MOST_HASHES_IN_A_SET", most)
    assert len(read(write("a.jsonl", many(5000))).examples) == 5000
    with pytest.raises(InputError, match="line 5001: duplicate id 'q2', first seen at line 3"):
        read(write("a.jsonl", [*many(5000), many(3)[2]]))


def test_ids_with_the_same_hash_are_no_duplicates(read, write, monkeypatch):
    monkeypatch.setattr(sources, "hash", len, raising=False)
    assert len(read(write("a.jsonl", many(5000))).examples) == 5000


def test_workers_parse_the_same_batches(write):
    rows = many(7000)
    rows[6000]["prediction"] = None
    rows[10]["id"] = "two\nlines"
    [source] = open_sources([write("a.jsonl", rows)], None, ReadOptions(fields=("answers[0]",)))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        batches = list(map(pickle.loads, source.map(pickle.dumps, pool.map)))
    assert (source.progress, len(source.warnings)) == (1.0, 1)
    assert batches == list(source.batches())
    assert len(batches) > 2


def test_probabilities_keep_the_files_order(write):
    odds = read_probabilities(write("p.json", '{"b": -7.5, "a": 1}'))
    assert list(odds.items()) == [("b", -7.5), ("a", 1.0)]


@pytest.mark.parametrize(
    "text", ["[]", '{"a": NaN}', '{"a": 1e999}', '{"a": true}', '{"a": "x"}', '{"a": 1, "a": 2}']
)
def test_bad_probabilities(text, write):
    with pytest.raises(InputError, match=r"p\.json"):
        read_probabilities(write("p.json", text))


@pytest.mark.parametrize("before", ["", LINES])
def test_a_row_of_millions_of_values_is_refused_undecoded(before, read, write):
    with pytest.raises(InputError, match="limit of 4,000,000 values"):
        read(write("a.jsonl", before + ROW.replace('"b"', "[]," * 4_000_001 + "[]")))


def test_long_rows_are_sampled_past_the_first(read, write):
    rows = [{"context": "a" * 70_000, "answers": ["b"]}, ROWS[0]]
    assert read(write("a.jsonl", rows)).pairs == [(None, ["b"]), ("a", ["b"])]

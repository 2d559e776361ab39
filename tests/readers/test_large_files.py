"""Each path for large input gives what the plain path gives."""

import io
import json
import os
from unittest.mock import patch

import numpy
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import normeval
from normeval.base.errors import InputError
from normeval.readers import ReadOptions, memory_source, open_sources
from normeval.readers.fields.columns import read_columns
from normeval.readers.fields.paths import Column
from normeval.readers.fields.plans import Plan
from normeval.readers.fields.typed_lines import typed_columns
from normeval.readers.formats import documents, long_json, shelf
from normeval.readers.formats.json_lines import LineBlock
from normeval.readers.formats.json_text import RepeatedKeyError, decoder

ODD = [
    *('"a"', '" b "', '""', '"é\\n"', '"\\ud800"', '"\udcff"', '"\t"', '"\\x"', '"x|y"', '"1.0"'),
    *("1", "-0", "01", "1.50", "1e3", "9" * 30, "null", "true", "NaN", "[]", '["a", 1]', "[,]"),
    *('[["a"]]', '{"text": ["a"], "n": [1]}', '{"text": "a"}', '{"aliases": ["a"]}', '"pred"'),
]
USUAL = {"id": '"q"', "pred": '"a"', "gold": '["a", "b"]', "question": '"Q?"', "note": "[1]"}
CHANGES = st.tuples(st.sampled_from([*USUAL, "Pred", "late"]), st.sampled_from([*ODD, None]))


@st.composite
def lines(draw):
    members = list((USUAL | dict(draw(st.lists(CHANGES, max_size=1)))).items())
    members += draw(st.sampled_from([[]] * 9 + [[("pred", '"again"')]]))
    line = "{" + ", ".join(f'"{key}": {value}' for key, value in members if value) + "}"
    return draw(st.sampled_from([line] * 9 + [line + "\r", line * 2, "\ufeff" + line, line + "\n"]))


def plan_of(is_large):
    paths = {"id": "id", "prediction": "pred", "gold": "gold", "question": "question"}
    columns = {role: Column(name, (name,)) for role, name in paths.items()}
    return Plan("a", list(USUAL), most_keys=len(USUAL), is_large=is_large, **columns)


def block_of(text):
    return LineBlock("a", text.strip().encode(errors="surrogateescape"), 1, True, False, 0, 1.0)


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except InputError as error:
        return str(error)


@given(st.lists(lines(), min_size=1, max_size=2).map("\n".join))
def test_typed_decoding_equals_plain_decoding(text):
    fast, plain = (outcome(read_columns, plan_of(flag), block_of(text)) for flag in (True, False))
    assert fast == plain


@pytest.mark.parametrize("key", USUAL)
def test_typed_decoding_of_every_odd_value(key):
    typed = 0
    for value in ODD:
        block = block_of(
            "{" + ",".join(f'"{k}":{v}' for k, v in (USUAL | {key: value}).items()) + "}"
        )
        typed += typed_columns(plan_of(True), block) is not None
        fast, plain = (outcome(read_columns, plan_of(flag), block) for flag in (True, False))
        assert fast == plain
    assert typed > 5


PIECES = ["{", "}", "[", "]", ",", '"a":', '"b":', "1", "1e+5", '"x y"', "[1,2,3]", " ", "null"]
VALUES = st.recursive(
    st.none() | st.floats(allow_nan=False) | st.text(max_size=9),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=12,
)


@given(VALUES.map(json.dumps) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_a_document_decodes_by_parts_as_it_does_whole(text):
    def attempt(decode):
        try:
            return long_json.plain(decode())
        except (ValueError, RepeatedKeyError):
            return Exception

    with patch.multiple(long_json, _WINDOW=2, _MOST_MEMBERS_IN_A_DICT=2):
        by_parts = attempt(lambda: long_json.decode_long(io.StringIO(text), True))
    assert by_parts == attempt(lambda: decoder(unique_keys=True).decode(text))


def test_every_sample_reads_the_same_when_taken_for_large(formats, examples_of, monkeypatch):
    monkeypatch.chdir(formats)
    calls = map(json.loads, (formats / "expected.jsonl").read_text().splitlines())
    pairs = [(call["predictions"], call["gold"]) for call in calls]
    pairs += [
        (path, None)
        for folder in ("helm", "locomo", "mlflow")
        for path in formats.glob(f"{folder}/*")
    ]

    def readings():
        return [examples_of(*open_sources([path], gold, ReadOptions())) for path, gold in pairs]

    plain = readings()
    monkeypatch.setattr(documents, "_LONG_BYTES", 0)
    monkeypatch.setattr(long_json, "_WINDOW", 8)
    monkeypatch.setattr(shelf, "_VALUES_IN_MEMORY", 0)
    monkeypatch.setattr("normeval.readers.opened._LARGE_BYTES", 0)
    assert readings() == plain
    monkeypatch.setattr(long_json, "_MOST_MEMBERS_IN_A_DICT", 4)
    pairs = [pair for pair in pairs if str(pair[0]).startswith(("flat", "squad", "hotpot"))]
    assert all(reading in plain for reading in readings())


def test_batches_are_bounded_in_bytes(write):
    texts = ["x" * 100_000] * 60
    rows = [{"pred": text, "gold": "a"} for text in texts]
    parquet.write_table(pyarrow.Table.from_pylist(rows), write("a.parquet", b""))
    paths = [write("a.json", rows), write("b.jsonl", rows), "a.parquet"]
    for source in [*open_sources(paths, None, ReadOptions()), memory_source(texts, ["a"] * 60)]:
        sizes = list(map(len, source.batches()))
        assert (sum(sizes), max(sizes) < 12) == (60, True)


def test_parquet_reads_only_what_it_needs_and_spells_short_floats(read, write):
    columns = {
        "pred": ["1.1"],
        "answers": pyarrow.array([[1.1, 0.3]], pyarrow.list_(pyarrow.float32())),
        "at": pyarrow.array([1], pyarrow.timestamp("ns")),
        "never": pyarrow.array([2**31 - 1], pyarrow.date32()),
        "meta": [{"image": b"\xff", "topic": "t" * 900}],
    }
    parquet.write_table(pyarrow.table(columns), write("a.parquet", b""))
    [example] = read("a.parquet", fields=("at", "meta.topic")).examples
    assert example.answers == ("1.1", "0.3")
    assert example.fields == {"at": "1970-01-01 00:00:00.000000001", "meta.topic": "t" * 900}


@pytest.mark.parametrize("kind", [numpy.float32, numpy.float16])
def test_short_floats_in_memory(kind):
    golds = numpy.array([1.1], kind)
    assert normeval.evaluate(["1.1"], golds, policies="raw").results[0].exact_match == 100
    assert normeval.score("1.1", golds, "raw").exact_match == 1


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.parquet"])
@pytest.mark.parametrize("batches_read", [0, 1])
def test_a_file_that_changes_during_a_run_stops_it(name, batches_read, write):
    def save(text):
        rows = [{"pred": text, "gold": "a"}] * 9000
        if name.endswith("parquet"):
            parquet.write_table(pyarrow.Table.from_pylist(rows), write(name, b""))
        else:
            write(name, rows if name.endswith("l") else "pred,gold\n" + f"{text},a\n" * 9000)

    save("a")
    os.utime(name, (0, 0))
    [source] = open_sources([name], None, ReadOptions())
    batches = source.batches()
    for _ in range(batches_read):
        next(batches)
    save("b")
    with pytest.raises(InputError, match="changed while it was being read"):
        list(batches)

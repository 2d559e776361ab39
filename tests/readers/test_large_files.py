"""Each path for large input gives what the plain path gives."""

import io
import json
import os
from pathlib import Path

import numpy
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

import normeval
from normeval.base.errors import InputError
from normeval.readers import ReadOptions, memory_source, open_sources
from normeval.readers.fields.batches import read_batch
from normeval.readers.fields.paths import Column, Converted, FieldPaths
from normeval.readers.fields.typed_lines import read_typed_lines
from normeval.readers.formats import long_json
from normeval.readers.formats.documents import ParsedDocument
from normeval.readers.formats.json_lines import LineBlock
from normeval.readers.formats.json_text import RepeatedKeyError, decoder
from normeval.readers.formats.spill import LongList, SpillFile
from normeval.readers.layouts.field_choice import choose_fields
from normeval.readers.recognition import find_layout

ODD = [
    *('"a"', '" b "', '""', '"é\\n"', '"\\ud800"', '"\udcff"', '"\t"', '"\\x"', '"x|y"', '"1.0"'),
    *("1", "-0", "01", "1.50", "1e3", "9" * 30, "null", "true", "NaN", "[]", '["a", 1]', "[,]"),
    *('[["a"]]', '{"text": ["a"], "n": [1]}', '{"text": "a"}', '{"aliases": ["a"]}', '"pred"'),
]
USUAL = {"id": '"q"', "pred": '"a"', "gold": '["a", "b"]', "question": '"Q?"', "note": "[1]"}
USUAL |= {"f1": "0.50", "stop": "true"}
CHANGES = st.tuples(st.sampled_from([*USUAL, "Pred", "late"]), st.sampled_from([*ODD, None]))


@st.composite
def lines(draw):
    members = list((USUAL | dict(draw(st.lists(CHANGES, max_size=1)))).items())
    members += draw(st.sampled_from([[]] * 9 + [[("pred", '"again"')]]))
    line = "{" + ", ".join(f'"{key}": {value}' for key, value in members if value) + "}"
    return draw(st.sampled_from([line] * 9 + [line + "\r", line * 2, "\ufeff" + line, line + "\n"]))


ROLES = {"id": "id", "prediction": "pred", "gold": "gold", "question": "question"}
PATHS = FieldPaths(
    "a",
    list(USUAL),
    most_keys=len(USUAL),
    scores={"f1": Column("f1")},
    cut_off=Converted("stop", bool),
    **{r: Column(n, (n,)) for r, n in ROLES.items()},
)


def block_of(text, is_large):
    data = text.strip().encode(errors="surrogateescape")
    return LineBlock("a", data, 1, True, False, 0, 1.0, is_large)


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except InputError as error:
        return str(error)


@given(st.lists(lines(), min_size=1, max_size=2).map("\n".join))
def test_typed_decoding_equals_plain_decoding(text):
    fast, plain = (outcome(read_batch, PATHS, block_of(text, flag)) for flag in (True, False))
    assert fast == plain


@pytest.mark.parametrize("key", USUAL)
def test_typed_decoding_of_every_odd_value(key):
    typed = 0
    for value in ODD:
        text = "{" + ",".join(f'"{k}":{v}' for k, v in (USUAL | {key: value}).items()) + "}"
        typed += read_typed_lines(PATHS, block_of(text, True)) is not None
        fast, plain = (outcome(read_batch, PATHS, block_of(text, flag)) for flag in (True, False))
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

    stream = io.StringIO(text)
    by_parts = attempt(lambda: long_json.decode_long(stream, True, window=2, most_members=2))
    assert by_parts == attempt(lambda: decoder(unique_keys=True).decode(text))


FORMATS = Path(__file__).parent / "formats"


@pytest.mark.parametrize(
    "path", sorted(FORMATS.glob("*/*.json")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_every_document_gives_the_same_rows_when_decoded_by_parts(path):
    def reading(value):
        options = ReadOptions()
        table, tool = find_layout(ParsedDocument(path.name, "JSON", value), options)
        batches = []
        for wanted in ("predictions", "golds"):
            paths = outcome(choose_fields, table, tool, options, wanted, "")
            if isinstance(paths, FieldPaths):
                batches += [outcome(read_batch, paths, chunk) for chunk in table.chunks()]
        assert batches
        return tool.name, tool.policy, batches

    text = path.read_text("utf-8-sig")
    whole = reading(decoder().decode(text))
    assert reading(long_json.decode_long(io.StringIO(text), True, window=8)) == whole
    if path.parent.name.startswith(("flat", "squad", "hotpot")):
        with_long_maps = long_json.decode_long(io.StringIO(text), True, window=8, most_members=4)
        assert reading(with_long_maps) == whole


@given(st.lists(st.lists(st.text(max_size=3), max_size=4), max_size=4), st.integers(0, 6))
def test_lists_that_share_a_spill_file_keep_their_values(parts, room):
    spill = SpillFile(room)
    texts, lengths = LongList(spill=spill), LongList(spill=spill)
    for part in parts:
        texts.extend(part)
        lengths.extend(map(len, part))
    expected = [text for part in parts for text in part]
    assert (list(texts), list(lengths)) == (expected, list(map(len, expected)))


def test_files_large_enough_for_every_fast_path_join_as_small_ones_do(write):
    """A map that is decoded by parts, and golds in typed lines that spill to a file."""
    numbers = range(120_000)
    by_id = {f"q{n}": f"{n:0100}" for n in reversed(numbers)}
    golds = "".join(f'{{"id": "q{n}", "gold": ["{n}"]}}\n' for n in numbers)
    [source] = open_sources([write("p.json", by_id)], write("g.jsonl", golds), ReadOptions())
    rows = [
        row
        for batch in source.batches()
        for row in zip(batch.ids, batch.predictions, batch.answers, strict=True)
    ]
    assert rows == [(f"q{n}", f"{n:0100}", [str(n)]) for n in numbers]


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

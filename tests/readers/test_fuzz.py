"""A good file is read. A damaged one is read or refused, and never gives a traceback.

FUZZ_RUNS makes it longer.
"""

import gzip
import json
import os
import random
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest

from normeval.base.errors import InputError
from normeval.readers import ReadOptions, open_sources

RUNS = int(os.environ.get("FUZZ_RUNS", "12"))
FORMATS = Path(__file__).parent / "formats"
CALLS = list(map(json.loads, (FORMATS / "expected.jsonl").read_text().splitlines()))
CALLS += [
    {"predictions": args[0], "gold": args[2] if "--gold" in args else None, "options": []}
    for line in (FORMATS / "expected-2.jsonl").read_text().splitlines()
    if (args := json.loads(line)["args"])
]
BYTES = [*(bytes([byte]) for byte in b"\"',;\t\n\r[]{}:\\\0\xff 7"), b"null", b"...", b"array("]
VALUES = [None, True, 0, 1.5, "", "x", [], {}, [[]], [None], [{}], ["a", ["b"]], {"text": 1}]
OPTIONS = [
    *({"rows": rows} for rows in ("@", "data", "[1:]", "*", "[0]", "keys(@)", "[].*", "`1`")),
    *({"input_format": name} for name in ("json", "jsonl", "csv", "text", "xlsx", "eval")),
    *({"fields": (name,)} for name in ("id", "@", "length(@)", "[::0]")),
    {"prediction_field": "[0]", "gold_field": "[1]"},
    {"prediction_field": "@"},
    {"id_field": "question"},
    *({"layout": name} for name in ("flat", "helm", "inspect", "lm-eval", "mrqa", "squad")),
    {"gold_separator": " "},
    {"encoding": "utf-16"},
    {"encoding": "cp1252"},
]


def damaged_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 1, 1, 9, len(data)])
        data = data[:start] + rng.choice([b"", data[:start][-30:], *BYTES]) + data[end:]
    return data


def damaged_value(value, rng):
    if not value or not isinstance(value, list | dict) or rng.random() < 0.15:
        return rng.choice(VALUES)
    key = rng.choice(range(len(value)) if isinstance(value, list) else list(value))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = damaged_value(value[key], rng)
    return value


def damaged(path, rng):
    data = path.read_bytes()
    if path.suffix == ".gz" and rng.random() < 0.8:
        data = gzip.decompress(data)
    if data.startswith((b"{", b"[")) and rng.random() < 0.7:
        is_lines = ".jsonl" in path.suffixes
        values = [json.loads(text) for text in (data.splitlines() if is_lines else [data])]
        row = rng.randrange(len(values))
        values[row] = damaged_value(values[row], rng)
        return "\n".join(map(json.dumps, values)).encode()
    return damaged_bytes(data, rng)


def fuzz(files, options, seed, write, examples_of):
    def check(predictions, gold, options):
        sources = open_sources([predictions], gold, ReadOptions(**options))
        assert sources
        for source in sources:
            examples = examples_of(source).examples
            assert len({example.id for example in examples}) == len(examples) > 0
            for example in examples:
                assert isinstance(example.prediction, str | None)
                assert all(isinstance(text, str) for text in (example.id, *example.answers))

    check(*files, options)
    rng = random.Random(seed)
    for _ in range(RUNS):
        chosen = rng.choice([path for path in files if path])
        copy = write(rng.choice([chosen.name] * 4 + ["plain"]), damaged(chosen, rng))
        predictions, gold = (copy if path is chosen else path for path in files)
        more = rng.choice(OPTIONS) if rng.random() < 0.3 else {}
        with suppress(InputError):
            check(predictions, gold, options | more)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call["predictions"])
def test_damaged_samples(call, write, examples_of):
    flags = dict(zip(call["options"][::2], call["options"][1::2], strict=True))
    options = {
        flag[2:].replace("-", "_"): value
        for flag, value in flags.items()
        if flag.endswith(("rows", "field"))
    }
    files = [call[key] and FORMATS / call[key] for key in ("predictions", "gold")]
    fuzz(files, options, str(call), write, examples_of)


@pytest.mark.parametrize("name", ["own.csv", "own.jsonl", "a.tsv", "a.txt", "a.xlsx"])
def test_damaged_files_of_other_kinds(name, write, examples_of, cli):
    cli("score", FORMATS / "flat/rows.jsonl", "--per-example", name)
    if name == "a.xlsx":
        book = openpyxl.Workbook()
        for row in (["prediction", "answers"], ["a", "['a' 'b']"], [1, 2]):
            book.active.append(row)
        book.save(name)
    elif name.startswith("a."):
        write(name, "prediction\tanswers\n\"a\"\t['a' 'b']\n1\t2\n")
    path = Path(write(f"clean/{name}", Path(name).read_bytes()))
    fuzz([path, path if name == "a.txt" else None], {}, name, write, examples_of)

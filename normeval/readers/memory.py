from normeval.errors import InputError
from normeval.readers.values import *
from normeval.scoring.examples import Batch, Source
import json
from pathlib import Path


class Held(Source):
    def __init__(self, name, ids, predictions, answers, questions=None, fields=None):
        super().__init__(name)
        self.c = ids, list(map(read_prediction, predictions)), list(map(read_golds, answers))
        self.questions, self.fields = questions, fields or {}

    def batches(self):
        for i in range(0, len(self.c[0]), 2000):
            s = slice(i, i + 2000)
            fields = {k: list(map(read_field, v[s])) for k, v in self.fields.items()}
            yield Batch(*(c[s] for c in self.c), self.questions and self.questions[s], fields)


def memory_source(predictions, answers, *, ids=None, fields=None, name="predictions"):
    predictions, answers = list(predictions), list(answers)
    if len(predictions) != len(answers):
        raise InputError("The predictions and answers differ in number.")
    ids = range(1, len(answers) + 1) if ids is None else list(map(read_id, ids))
    return Held(
        name, ids, predictions, answers, None, {k: list(v) for k, v in (fields or {}).items()}
    )


def read_probabilities(path):
    return json.loads(Path(path).read_bytes())


def open_sources(paths, gold, options, names=()):
    sources = []
    for i, path in enumerate(map(Path, paths)):
        if gold:
            data = json.loads(Path(gold).read_bytes())["data"]
            rows = [
                {**q, "title": a["title"]} for a in data for p in a["paragraphs"] for q in p["qas"]
            ]
            by_id = json.loads(path.read_bytes())
            predictions = [by_id.get(row["id"]) for row in rows]
        else:
            rows = list(map(json.loads, path.read_bytes().splitlines()))
            predictions = [row.get("prediction") for row in rows]
        sources.append(
            Held(
                names[i] if names else path.stem,
                [str(row.get("id", n)) for n, row in enumerate(rows, 1)],
                predictions,
                [row.get("answers", row.get("answer")) for row in rows],
                [row.get("question") for row in rows],
                {field: [row.get(field) for row in rows] for field in options.fields},
            )
        )
    return sources

"""Benchmark files whose questions are nested, as flat rows that keep their own keys."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from normeval.errors import InputError

Row = dict[str, Any]


class Benchmark(NamedTuple):
    name: str
    # Keys and positions that lead to something only this benchmark has.
    mark: tuple[str | int, ...]
    unnest: Callable[[Any], Iterator[Row]]
    policy: str | None = None


def find_benchmark(document: dict[str, Any], label: str) -> Benchmark | None:
    for benchmark in _BENCHMARKS:
        if _has(document, benchmark.mark):
            if benchmark.name == "SQuAD":
                return benchmark._replace(policy=_squad_policy(str(document.get("version")), label))
            return benchmark
    return None


def unnest(benchmark: Benchmark, document: Any, label: str) -> list[Row]:
    rows: list[Row] = []
    try:
        rows.extend(benchmark.unnest(document))
    except (KeyError, TypeError, AttributeError) as error:
        problem = f"{error} is absent" if isinstance(error, KeyError) else "a value is malformed"
        raise InputError(
            f"{label} looks like {benchmark.name}, but near question {len(rows) + 1} {problem}. "
            "Mend it, or say where the rows are with --rows."
        ) from None
    return rows


def unnest_mrqa(lines: list[Any], label: str) -> list[Row]:
    return unnest(Benchmark("MRQA", (), _mrqa), lines, label)


def _has(value: Any, path: tuple[str | int, ...]) -> bool:
    try:
        for step in path:
            value = next(iter(value.values())) if step == "*" else value[step]
    except (LookupError, TypeError, AttributeError, StopIteration):
        return False
    return True


def _squad_policy(version: str, label: str) -> str | None:
    if language := re.search(r"context-(ar|de|en|es|hi|vi|zh)-question", label):
        return f"mlqa-{language[1]}"
    return "korquad" if version.startswith("KorQuAD") else {"1.1": "squad-v1"}.get(version)


def _squad(document: Any) -> Iterator[Row]:
    for article in document["data"]:
        title = article.get("title")
        for paragraph in article["paragraphs"]:
            for question in paragraph["qas"]:
                question.setdefault("title", title)
                yield question


def _mrqa(lines: Any) -> Iterator[Row]:
    header: Row = {}
    for line in lines:
        if "header" in line:
            header = line["header"]
        else:
            for question in line["qas"]:
                # Some sets carry an `id` of their own, but predictions are keyed by `qid`.
                yield {**header, **question, "id": question.get("qid", question.get("id"))}


def _coqa(document: Any) -> Iterator[Row]:
    for story in document["data"]:
        golds: dict[str, list[Any]] = {}
        for answers in (story["answers"], *story.get("additional_answers", {}).values()):
            for answer in answers:
                golds.setdefault(str(answer["turn_id"]), []).append(answer["input_text"])
        for question in story["questions"]:
            yield {
                "id": story["id"],
                "turn_id": question["turn_id"],
                "source": story.get("source"),
                "question": question["input_text"],
                "answers": golds.get(str(question["turn_id"])),
            }


def _drop(document: Any) -> Iterator[Row]:
    for name, passage in document.items():
        for pair in passage["qa_pairs"]:
            answers = [pair["answer"], *(pair.get("validated_answers") or ())]
            row = {key: value for key, value in pair.items() if key != "answer"}
            yield {**row, "passage_id": name, "answers": list(map(_drop_answer, answers))}


def _drop_answer(answer: Row) -> Any:
    if answer.get("number") not in (None, ""):
        return answer["number"]
    if answer.get("spans"):
        return answer["spans"]
    parts = [str(answer["date"][part]) for part in ("day", "month", "year")]
    return " ".join(filter(None, parts))


def _triviaqa(document: Any) -> Iterator[Row]:
    verified = document.get("VerifiedEval")
    for item in document["Data"]:
        if verified and not item.get("QuestionPartOfVerifiedEval", True):
            continue
        ids = [item["QuestionId"]]
        if document.get("Domain") == "Web":
            # There, a question is asked once for each of its documents.
            pages = [*item.get("EntityPages", ()), *item.get("SearchResults", ())]
            pages = [p for p in pages if not verified or p.get("DocPartOfVerifiedEval", True)]
            ids = list(dict.fromkeys(f"{ids[0]}--{page['Filename']}" for page in pages))
        golds = item["Answer"]["Aliases"] + item["Answer"].get("HumanAnswers", [])
        for id in ids:
            yield {**item, "id": id, "answers": golds}


_BENCHMARKS = (
    Benchmark("SQuAD", ("data", 0, "paragraphs"), _squad),
    Benchmark("CoQA", ("data", 0, "questions", 0, "turn_id"), _coqa, "coqa"),
    Benchmark("TriviaQA", ("Data", 0, "QuestionId"), _triviaqa, "triviaqa"),
    Benchmark("DROP", ("*", "qa_pairs"), _drop, "drop"),
)

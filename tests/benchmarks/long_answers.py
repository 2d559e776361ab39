"""The time of `llm` on model output, over that of the official SQuAD functions on the same rows.

python tests/benchmarks/long_answers.py
"""

import json
import tempfile
from itertools import cycle, islice
from pathlib import Path

from harness import NORMEVAL, chat_rows, in_turns, official, show_ratio

import normeval

TURNS = 7
CHAT_ROWS = 15_000
LONG_ROWS = 600
LONG = 20_000


def long_rows(chats, form):
    """Runs of chat answers that mark no answer, as one output."""
    extract = normeval.load_policy("llm").extraction
    texts = [row["prediction"] for row in chats[:1500]]
    prose = [text for text in texts if len(extract(text)) > 0.9 * len(text)]
    for n, row in enumerate(chats[:LONG_ROWS]):
        text = "\n\n".join(islice(cycle(prose), n, n + 80))[:LONG]
        yield row | {"prediction": form.format(f"{text} x{n}", row["answers"][0])}


def compare(folder, what, rows, arguments, target):
    path = Path(folder) / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    command = [*NORMEVAL, arguments[0], path, "-p", "llm", "--jobs", "1", *arguments[1:]]
    baseline = official([(row["prediction"], row["answers"]) for row in rows])
    show_ratio(what, *in_turns(TURNS, command, baseline), at_most=target)


if __name__ == "__main__":
    chats = list(chat_rows(CHAT_ROWS))
    unmarked = list(long_rows(chats, "{}"))
    reasoned = list(long_rows(chats, "<think>{}</think><answer>{}</answer>"))
    untagged = list(long_rows(chats, "{}\n<answer>{}</answer>"))
    with tempfile.TemporaryDirectory() as folder:
        compare(folder, "score, chat answers", chats, ["score", "--no-baseline"], 3)
        compare(folder, "score, 20 KB unmarked", unmarked, ["score", "--no-baseline"], 3)
        compare(folder, "calibrate, chat answers", chats, ["calibrate", "--label", "correct"], 6)
        compare(folder, "audit, 20 KB in <think> before a tag", reasoned, ["audit"], 10)
        compare(folder, "audit, 20 KB of plain reasoning before a tag", untagged, ["audit"], 10)

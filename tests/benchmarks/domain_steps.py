"""The cost of the steps: growth with an answer's length, alias tables, and open-domain's speed.

Run `python tests/benchmarks/domain_steps.py [growth] [aliases] [speed] [long]`.
"""

import json
import statistics
import sys
import time

from harness import data_folder, distinct_rows, official_loop, show

import normeval
from normeval.base.limits import MAX_ANSWER_CHARACTERS
from normeval.steps.engine.pipeline import apply_steps_to_batch
from normeval.steps.registry import all_steps

# Each is repeated to the length wanted. They are what makes a careless pattern quadratic.
AWKWARD = [
    *[
        "9",
        "0",
        "1,",
        ",000",
        " 000",
        "1.",
        "1. ",
        "1e999999999 ",
        "10^",
        "1-",
        "1:",
        "1 ",
        "²",
        "½",
    ],
    *[
        " ",
        "\n",
        "a",
        "A",
        "a ",
        "the ",
        "a.",
        "a. ",
        "a-",
        "-",
        "- ",
        "+",
        "+ ",
        "<",
        "$",
        "'",
        "*",
    ],
    *["one ", "one hundred and ", "million ", "May 5 ", "3 pm ", "5 km/", "US ", "united ", "n't "],
    *["é", "\u0301\u0316", "million x ", "北", "`", "<think>", "\\boxed{", "Answer: "],
    *["$(1)", "(1", "[1,", "$1M ", "USD ", "a1", "aaa1", "U. ", "the. ", "type I/", "alpha", "1年"],
]


def seconds(function, texts, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        for text in texts:
            function(text)
        times.append(time.process_time() - start)
    return statistics.median(times)


def growth():
    """Time for an answer at the size limit over time for ten of a tenth that size. Linear is 1."""
    for name, step_type in all_steps().items():
        steps = [step_type.model_validate(options) for options, _ in step_type.examples]
        ratios, slowest = [], 0
        for step in {repr(step): step for step in steps}.values():
            for piece in AWKWARD:
                # The ends get past the cheap tests with which steps leave early.
                short, long = (
                    "1 " + piece * ((size - 20) // len(piece)) + "x. May 1 é"
                    for size in (MAX_ANSWER_CHARACTERS // 10, MAX_ANSWER_CHARACTERS)
                )
                step(short[:100])
                tenths, whole = 10 * seconds(step, [short], 1), seconds(step, [long], 1)
                # Times of a few milliseconds are mostly noise.
                ratios.append((whole / max(tenths, 0.02), piece))
                slowest = max(slowest, whole)
        ratio, piece = max(ratios)
        show(f"{name} on {piece!r} (at most {slowest:.1f} s)", ratio, at_most=3)


def aliases():
    texts = [f"a dose of drug{n % 100} extra daily" for n in range(10_000)]
    texts += [f"no alias in row {n}" for n in range(10_000)]

    def cost(size):
        table = {f"compound {n}": [f"drug{n} extra"] for n in range(size)}
        return seconds(
            normeval.load_policy({"steps": [{"aliases": {"table": table}}]}).normalize, texts
        )

    show("time a row, 100,000 aliases over 100", cost(100_000) / cost(100), at_most=2)


def speed():
    # Every string is distinct and, thanks to its suffix, holds a digit: the slow case.
    rows = list(distinct_rows(30_000))
    predictions, golds = map(list, zip(*rows, strict=True))
    official_loop(rows[:1])
    official = seconds(official_loop, [rows])
    ours = seconds(lambda _: normeval.evaluate(predictions, golds, policies=["open-domain"]), [0])
    show("rows a second, open-domain over the official functions", official / ours, at_least=1)


def long():
    """open-domain's steps over the official functions, in CPU time, by alternating rounds."""
    lines = (data_folder() / "judged" / "diver-qa.jsonl").read_bytes().splitlines()
    chat = [(row["prediction"], row["answers"]) for row in map(json.loads, lines)]
    joined = [
        ("\n\n".join(text for text, _ in chat[start : start + 30]), chat[start][1])
        for start in range(0, 1500, 30)
    ]
    steps = normeval.load_policy("open-domain").steps
    for name, rows in (("chat answers", chat), ("20 KB outputs", joined)):
        texts = [text for prediction, golds in rows for text in (prediction, *golds)]
        ratios = [
            seconds(lambda batch: apply_steps_to_batch(steps, batch), [texts], 1)
            / seconds(official_loop, [rows], 1)
            for _ in range(10)
        ][1:]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        show(f"steps over official, {name} ({spread})", statistics.median(ratios), at_most=1.2)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "long", "aliases", "growth"]:
        {"growth": growth, "aliases": aliases, "speed": speed, "long": long}[part]()

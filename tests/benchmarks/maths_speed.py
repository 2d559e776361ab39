"""The policy `math` against Math-Verify alone, on the same rows, in seconds of CPU.

python tests/benchmarks/maths_speed.py
"""

import json
import subprocess
import sys
import time

from harness import data_folder, in_turns, show_ratio


def read(name):
    return list(map(json.loads, (data_folder() / name).read_bytes().splitlines()))


def solutions():
    return [(row["prediction"], row["answers"][0]) for row in read("gsm8k/samples.jsonl")]


def formulas():
    """Each gold answered with itself twice, and with the next gold once."""
    golds = [row["answer"].replace("$", "") for row in read("math/golds.jsonl")]
    pairs = zip(golds * 2 + golds[1:], golds * 3, strict=False)
    return [(rf"So the answer is $\boxed{{{answer}}}$.", f"${gold}$") for answer, gold in pairs]


def with_normeval(rows):
    import normeval

    normeval.evaluate([row[0] for row in rows], [[row[1]] for row in rows], "math")


def with_math_verify(rows):
    from math_verify import parse, verify

    for prediction, gold in rows:
        verify(parse(gold), parse(prediction))


def in_a_new_process(scorer, rows):
    """Imports are counted, and no cache is warm."""
    command = [sys.executable, __file__, scorer.__name__, rows.__name__]
    return lambda: float(subprocess.check_output(command, stderr=subprocess.DEVNULL))


if __name__ == "__main__":
    if sys.argv[1:]:
        scorer, rows = (globals()[name] for name in sys.argv[1:])
        scorer(rows())
        print(time.process_time())
        sys.exit()
    for what, rows in (("GSM8K solutions", solutions), ("OlympiadBench answers", formulas)):
        works = (in_a_new_process(scorer, rows) for scorer in (with_math_verify, with_normeval))
        show_ratio(f"{what}: Math-Verify's time over ours", *in_turns(2, *works), at_least=1)

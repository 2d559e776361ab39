"""Capitals that carry meaning: in acronyms that spell a word, units, genes and formulas."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from normeval.auditing.edits import Clue, Edit, shown, skeleton

# A word, dotted or not, with the number ahead of it if there is one.
_WORD = re.compile(r"(\d[ -]?)?([^\W\d_](?:\.[^\W\d_](?![^\W_])|[^\W_])*)")
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?: [A-Z]{2,})+\b")
_UNIT = re.compile(
    r"[fpnuµμmcdkMGTP]?(?:g|m|s|[lL]|W|Wh|V|J|N|Hz|Pa|eV|mol|Sv|Gy|Bq|Ω)|[pnuµμmkM]?[AFHSTC]"
    r"|[nuµμm]?M|[kKMGTP]?i?(?:[bB](?:ps)?)|k?[cC]al|[GhKt]"
)
_GENE = re.compile(r"[A-Za-z]{2,5}\d{1,2}[A-Za-z]?|[pP]\d{2,3}")
# Shaped like genes, but written in any case.
_EVERYDAY = re.compile(
    r"(?:covid|sars|mp|ps|ww|mi|co|no|so|html|css|ipv|utf|usb|win|web|ddr|gpt|ak|uefa|euro|top)\d+",
    re.IGNORECASE,
)
# Elements whose symbol in capitals is a compound or an acronym.
_ELEMENTS = frozenset("Bi Co Cs Cu Hf Ho In Nb Ni No Os Pb Po Sb Sc Si Sn Yb".split())  # noqa: SIM905
# Capitals add only emphasis to these.
_EMPHATIC = frozenset("yes no true false none null ok okay the an and or not of".split())  # noqa: SIM905
_MILLI_OR_MEGA = frozenset(["mw", "mwh", "mv", "mj"])
_AFTER_A_NUMBER = frozenset(["am", "pm", "ad"])


@cache
def common_words() -> frozenset[str]:
    lines = Path(__file__).with_name("common_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def case_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    """Words that differed only in case, and the step after which they no longer did."""
    pair = edits[0].before
    ours, theirs = map(_words, pair)
    shouted = {word for text in pair for run in _SHOUTED.findall(text) for word in run.split()}
    by_fold = {word.casefold(): word for word in theirs if word not in ours}
    for word, counted in ours.items():
        if word in theirs or (other := by_fold.get(word.casefold())) is None:
            continue
        counted = counted or theirs[other]
        dotted = {w for w, text in zip((word, other), pair, strict=True) if ".".join(w) in text}
        code = _judge(
            word,
            other,
            counted,
            plain=not {word, other} & shouted and not any(map(str.islower, dotted)),
        )
        if code is None and word[1:] == other[1:] and skeleton(pair[0]) == skeleton(word):
            code = "case-folded"
        if code:
            step = next((e for e in edits if not _both_remain(e, word, other)), edits[-1]).step
            yield Clue(code, step, f"{shown(word)} and {shown(other)} differ in case.")


def _words(text: str) -> dict[str, bool]:
    """Each word without its dots, and whether a number comes ahead of it."""
    return {word.replace(".", ""): bool(number) for number, word in _WORD.findall(text)}


def _both_remain(edit: Edit, word: str, other: str) -> bool:
    return word in _words(edit.after[0]) and other in _words(edit.after[1])


def _judge(word: str, other: str, counted: bool, plain: bool) -> str | None:
    """`plain` is false if capitals or dots elsewhere account for the difference."""
    lower = word.lower()
    if counted and lower in _AFTER_A_NUMBER:
        return None
    if _UNIT.fullmatch(word) and _UNIT.fullmatch(other) and (counted or len(word) > 1):
        if word.replace("L", "l") == other.replace("L", "l") or (lower == "ms" and not counted):
            return None
        return "unit-changed" if counted and len(word) > 1 else "case-lost"
    deliberate = lower not in (word, other)
    if counted and lower in _MILLI_OR_MEGA:
        return "case-lost"
    if _GENE.fullmatch(word):
        return "case-lost" if deliberate or not _EVERYDAY.fullmatch(word) else None
    if not plain or (lower in _EMPHATIC and not (deliberate and lower == "no")):
        return None
    if deliberate and any(w in _ELEMENTS or re.fullmatch("[a-z][A-Z]", w) for w in (word, other)):
        return "case-lost"
    spells_a_word = lower in common_words() and (word.isupper() or other.isupper())
    return "case-lost" if spells_a_word else None

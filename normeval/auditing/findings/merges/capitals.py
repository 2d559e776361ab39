"""Capitals that carry meaning: in acronyms that spell a word, units, genes and formulas."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from normeval.auditing.findings.edits import Clue, Edit, Pair, skeleton
from normeval.language.numerals import CARDINALS
from normeval.language.units import unit_table
from normeval.language.words import word_set

# A word, dotted or not, with the number ahead of it if there is one.
_WORD = re.compile(r"(\d[ -]?)?([^\W\d_](?:\.[^\W\d_](?![^\W_])|&?[^\W_])*)")
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?: [A-Z]{2,})+\b")
_DOTTED = re.compile(r"\b[a-z](?:\.[a-z]\b)+")
# Units that no step rewrites, and which are therefore not in the table of units.
_OTHER_UNIT = re.compile(r"[pnuμmkM]?[AFHSTCΩ]|[kKMGTP]?i?[bB](?:ps)?|[mM]?Ah|[Gt]")
_PREFIXES = "fpnuμmcdkMGTP"
_GENE = re.compile(r"[A-Za-z]{2,5}\d{1,2}[A-Za-z]?|[pP]\d{2,3}")
# Shaped like genes, but written in any case.
_EVERYDAY = re.compile(
    r"(?:covid|sars|mp|ps|ww|mi|[cns]o|[cn]h|html|css|ipv|utf|usb|win|web|ddr|gpt|ak|bbc|top)\d+",
    re.IGNORECASE,
)
# A small letter ahead of a capital is a prefix that means something, as in eGFR, cAMP and pKa.
_PREFIXED = re.compile(r"(?!i|[a-z]+[DR]NA|k[WVJHBP]|e[A-Z][a-z])[a-z]{1,2}[A-Z][A-Za-z]{1,4}")
# In capitals, an element's symbol is a compound or an acronym.
_ELEMENT = re.compile(
    "A[cglmrstu]|B[aeir]|C[adelmorsu]|Er|Fe|G[ade]|H[efgo]|I[nr]|Kr|L[aiu]|M[gno]|N[abdeio]|Os"
    "|P[abdmortu]|R[abehnu]|S[bceimn]|T[abcehilm]|Xe|Yb|Z[nr]|[a-z][A-Z]"
)
_CHEMICAL = re.compile(rf"(?:{_ELEMENT.pattern})(?:[OSNFHCI]\d?)?")
# Words that mean the same in capitals.
_SAME_IN_CAPITALS = word_set("yes no true false none null okay the laser radar modem").union(
    CARDINALS
)
# In lower case these may be an element or a compound.
_ELEMENT_OR_COMPOUND = frozenset(["co", "hf", "cs"])
_MILLI_OR_MEGA = frozenset(["mw", "mwh", "mv", "mj"])
_AFTER_A_NUMBER = frozenset(["am", "pm", "ad"])


@cache
def word_list(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def case_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    """Words that differed only in case, and the step after which they no longer did."""
    pair = edits[0].before
    ours, theirs = map(_words, pair)
    # Capitals among other capitals say nothing, and dots mark an acronym as well as capitals do.
    explained = {word for text in pair for run in _SHOUTED.findall(text) for word in run.split()}
    explained |= {run.replace(".", "") for text in pair for run in _DOTTED.findall(text)}
    by_fold = {word.casefold(): word for word in theirs if word not in ours}
    alone = skeleton(pair[0])
    first_of_code: dict[str, Pair] = {}
    for word, counted in ours.items():
        if word in theirs or (other := by_fold.get(word.casefold())) is None:
            continue
        plain = explained.isdisjoint((word, other))
        if code := _judge(word, other, counted or theirs[other], plain):
            first_of_code.setdefault(code, (word, other))
        elif word[1:] == other[1:] and word.casefold() == alone:
            first_of_code["case-folded"] = (word, other)
    for code, (word, other) in first_of_code.items():
        step = next((e for e in edits if not _both_remain(e, word, other)), edits[-1]).step
        yield Clue.quoting(code, step, "{} and {} differ in case.", word, other)


def _words(text: str) -> dict[str, bool]:
    """Each word without its dots, and whether a number comes ahead of it."""
    found = _WORD.findall(unicodedata.normalize("NFKC", text))  # µg and μg are one unit.
    return {word.replace(".", ""): bool(number) for number, word in found}


def _both_remain(edit: Edit, word: str, other: str) -> bool:
    return word in _words(edit.after[0]) and other in _words(edit.after[1])


def _is_symbol(word: str) -> bool:
    """A gene is in capitals if it is human, and has one capital if it is a mouse's."""
    is_gene = word.lower() in word_list("gene_symbols")
    return is_gene or bool(_CHEMICAL.fullmatch(word) or _PREFIXED.fullmatch(word))


def _judge(word: str, other: str, counted: bool, plain: bool) -> str | None:
    """`plain` is false if capitals or dots elsewhere account for the difference."""
    lower = word.lower()
    if counted and lower in _AFTER_A_NUMBER:
        return None
    if _is_unit(word) and _is_unit(other) and (counted or len(word) > 1):
        return _judge_units(word, other, counted)
    deliberate = lower not in (word, other)
    if counted and lower in _MILLI_OR_MEGA:
        return "case-lost"
    if _GENE.fullmatch(word):
        return "case-lost" if deliberate or not _EVERYDAY.fullmatch(word) else None
    return "case-lost" if plain and _capitals_name_something(word, other) else None


def _is_unit(word: str) -> bool:
    """A unit's symbol as it is written, or after any prefix."""
    symbols = unit_table().by_symbol
    if word in symbols or _OTHER_UNIT.fullmatch(word):
        return True
    prefix, unit = word[0], word[1:]
    takes_prefixes = unit in symbols and any(own + unit in symbols for own in "mk")
    return prefix in _PREFIXES and takes_prefixes


def _judge_units(word: str, other: str, counted: bool) -> str | None:
    is_title = {word, other} == {"Ms", "ms"} and not counted
    differ_in_litres = word.replace("L", "l") == other.replace("L", "l")
    symbols = unit_table().by_symbol
    are_one_unit = symbols.get(word, word) == symbols.get(other, other)
    if is_title or differ_in_litres or are_one_unit:
        return None
    # Kilobytes are written kb too often to be sure.
    is_certain = counted and len(word) > 1 and word.lower() != "kb"
    return "unit-changed" if is_certain else "case-lost"


def _capitals_name_something(word: str, other: str) -> bool:
    """Whether one spelling is a chemical, a gene, or an acronym that is also a word."""
    lower, both = word.lower(), (word, other)
    if lower in _ELEMENT_OR_COMPOUND and lower.upper() in both:
        return True
    if lower not in both and any(map(_is_symbol, both)):
        return True
    spells_a_word = lower in word_list("common_words") and lower not in _SAME_IN_CAPITALS
    stands_out = any(text.isupper() or _PREFIXED.fullmatch(text) for text in both)
    return spells_a_word and stands_out

"""Long texts take shortcuts, and must come out as they would by the plain path."""

import random
import re
import unicodedata
from unittest.mock import patch

import pytest

import normeval
from normeval.steps.engine import shortcuts
from normeval.steps.registry import find_step

PHRASES = (
    "0|1|5|12|15|000|2024|1987|09|1,500.50|.5|1e5|10^3|2E1|٣|٣٫٥|४२|²|x²|½|%|$|€|US$|USD |₹|°|+|-"
    "|−|–|--| - -|.|,|:|;|?|!|/|'|’|\"|“|(|)|[|]|<|~|#|*|&|_|^|…|\u200f|\u200b|\xad|\u0301|\x1c|\0"
    "|one|One|two|twenty|hundred|million|first|second|a third|A fifth of|half a|half - a - |a dozen"
    "|and|point|sixties|minus |is negative |dollars|percent|May|march|Sept.|DEC|15th|of|03/14/2024"
    "|2024-03-15|14. 1. 1987|pm|PM|a.m.|p. m.|o'clock|noon|12 midnight|09:30|3:00-5:00|eleven |to"
    "|between three and eleven o'clock p. m.|km|Mg|per|square|miles|US|us|un|u.s.|U. S.|U.S.A.|WHO"
    "|the|The|a|A|a.|an|vitamin|army|United|States|World|War|II|north|east|e|mail|NATO|ＮＡＴＯ"
    "|foo_bar|Müller|n't|'s|' s|don't|Dont|mustnt|can not|we’ll|I'm|it's|non|anti|co|covid|.NET"
    "|P-A-R-I-S|x|n|ſix|ſep|\u212a|İ|ß|é|e\u0301|ø|北|ﬁ|각|\u1100|\u1161|α|Ⓐ|😀|\ud800|\xa0"
    "|14\u200f/1\u200f/1987|¹/₂|⁻³|₂|ⁿ|⁄|Rule 2.10|a.org/b"
)
GAPS = ["", "", " ", " ", " ", " ", "  ", "-", ", ", ". ", "\n"]
TABLE = {"a": [".NET", "foo_bar", "_x"], "b": ["Müller", "北", "é x", "the 5", "x & n", "ss"]}
STEPS = [
    *normeval.load_policy("open-domain").steps,
    find_step("aliases")(table=TABLE, id="own_aliases"),
    find_step("dates")(locale="nl", id="dutch_dates"),
    find_step("numbers")(locale="en_DE", id="decimal_comma"),
    find_step("units")(clinical=True, id="clinical_units"),
    find_step("fold_punctuation")(replacement="delete", prefixes=("é", "e-x"), id="deleting"),
    find_step("fold_quotes")(),
    find_step("unicode_normalize")(form="NFD", id="decomposing"),
]


def texts(count, seed=0):
    choose, phrases = random.Random(seed), PHRASES.split("|")
    for _ in range(count):
        length = choose.choice([2, 4, 12, 40])
        yield "".join(choose.choice(phrases) + choose.choice(GAPS) for _ in range(length))


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def doubled(match):
    return match[0] * 2


NUMBER = r"[.,]?\d+"
TO_ASCII = {ord("’"): "'", ord("ß"): "ss", ord("\xad"): None}
TWINS = {
    "Scanner": (
        lambda text: shortcuts.Scanner(NUMBER, shortcuts.number_starts).sub(doubled, " " + text),
        lambda text: re.sub(NUMBER, doubled, " " + text),
    ),
    "holds_digit": (shortcuts.holds_digit, lambda text: any(map(str.isdecimal, text))),
    "translated": (
        lambda text: shortcuts.translated(text, TO_ASCII),
        lambda text: text.translate(TO_ASCII),
    ),
    "map_non_ascii": (lambda text: shortcuts.map_non_ascii(decomposed, text), decomposed),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_shortcut_gives_what_its_plain_twin_gives(name):
    fast, plain = TWINS[name]
    with patch.object(shortcuts, "SHORT", -1):
        for text in texts(500):
            assert fast(text) == plain(text), text


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_the_shortcuts_change_nothing(step, count=1500):
    changed = 0
    for text in texts(count):
        with patch.object(shortcuts, "SHORT", len(text) * 100):
            plain = step(text)
        with patch.object(shortcuts, "SHORT", -1):
            assert step(text) == plain, text
        changed += plain != text
    assert changed > 10

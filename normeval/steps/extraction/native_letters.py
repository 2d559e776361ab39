"""The letters that name options in other alphabets."""

from normeval.base.compiling import compiled
from normeval.language.lists import AND, COMMA

# Each in the order of its alphabet, as the options of a test are.
_ALPHABETS = ("أبجده", "ا", "ΑΒΓΔΕ", "אבגדה", "कखगघ", "কখগঘ", "กขคงจ", "アイウエオ")
_LATIN = {letter: "ABCDE"[n] for alphabet in _ALPHABETS for n, letter in enumerate(alphabet)}
# Cyrillic В, Д and Е are left out: В may be the third letter or look like B, and so on.
_LATIN |= {"А": "A", "Б": "B", "С": "C", "Г": "D"}

_LETTER = f"[{''.join(_LATIN)}]"
# Letters alone, or one as a label. Before a full stop and a word, most may be an initial.
_LABELS = rf"""(?x) \s*+
    (?: (?: \(?{_LETTER}\)? [ ]? (?:{COMMA}|{AND}) [ ]? )*+ \(?{_LETTER}\)? [.。।]? \s*+ \Z
      | \(?{_LETTER}\) | [أبج][.-][ ] )
"""


def in_latin_letters(text: str) -> str:
    """`text`, with the option letters that make it up or open it written as A to E."""
    labels = None if text.isascii() else compiled(_LABELS).match(text)
    if not labels:
        return text
    return labels[0].translate(str.maketrans(_LATIN)).rstrip("।") + text[labels.end() :]

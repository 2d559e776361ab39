"""English contractions that have one reading."""

import re
from collections.abc import Iterator

from normeval.steps.base import Step
from normeval.steps.engine.compiling import compiled
from normeval.steps.engine.shortcuts import Scanner, is_short, word_mask
from normeval.steps.registry import register_step

_ENDINGS = {"ll": "will", "re": "are", "ve": "have", "m": "am"}
_IRREGULAR = {"ca": "cannot", "can": "cannot", "wo": "will not", "sha": "shall not"}


@register_step
class ExpandContractions(Step):
    """Write out English contractions that have one reading.

    `'s`, `'d` and `ain't` have several, and stay. So do `cant` and `wont`, which are words.
    """

    name = "expand_contractions"
    revision = 2
    examples = (({}, "We'll see; John's dog won't"),)

    def __call__(self, text: str) -> str:
        if is_short(text) and not _may_contract(text):
            return text
        return _CONTRACTIONS.sub(_expand, text)


_may_contract = re.compile(r"['’]|[nN](?:(?<=[sdoeltSDOELT].)[tT]\b| [nN][oO][tT])").search


def _contracted_words(text: str) -> Iterator[int]:
    mask = word_mask(text) + b" "
    endings = [found.start() for found in compiled(rb"n(?:(?<=[sdoelt].)t| not) ").finditer(mask)]
    for apostrophe in "'’":
        endings += [found.start() for found in compiled(apostrophe + "(?![sS])").finditer(text)]
    return (mask.rfind(b" ", max(end - 10, 0), end) + 1 for end in sorted(endings))


_CONTRACTIONS = Scanner(
    r"""(?ix) \b (?a:
        (?P<verb>do|does|did|is|are|was|were|has|have|had|could|should|would|must|need|might)
            n['’]?t
        | (?P<irregular>(?:ca|wo|sha)(?=n['’])|can(?=\ )) (?:n['’]t|\ not)
        | (?P<subject>i(?=['’]m)|(?:i|you|we|they|he|she|it|who|that|there|what
                                   |could|should|would|must|might)(?!['’]m))
            ['’] (?P<ending>ll|re|ve|m)
    ) \b""",
    _contracted_words,
)


def _expand(match: re.Match[str]) -> str:
    if match["verb"]:
        words = f"{match['verb']} not"
    elif match["subject"]:
        words = f"{match['subject']} {_ENDINGS[match['ending'].lower()]}"
    else:
        words = match[0][0] + _IRREGULAR[match["irregular"].lower()][1:]
    return words.upper() if match[0].isupper() else words

"""English contractions that have one reading."""

import re
from functools import cache

from normeval.steps.base import Step
from normeval.steps.registry import register_step

_ENDINGS = {"ll": "will", "re": "are", "ve": "have", "m": "am"}
_IRREGULAR = {"ca": "cannot", "can": "cannot", "wo": "will not", "sha": "shall not"}


@register_step
class ExpandContractions(Step):
    """Write out English contractions that have one reading.

    `'s`, `'d` and `ain't` have several, and stay. So do `cant` and `wont`, which are words.
    """

    name = "expand_contractions"
    examples = (({}, "We'll see; John's dog won't"),)

    def __call__(self, text: str) -> str:
        return _contractions().sub(_expand, text) if _may_contract(text) else text


_may_contract = re.compile(r"['’]|[nN](?:(?<=[sdoelSDOEL].)[tT]\b| [nN][oO][tT])").search


@cache
def _contractions() -> re.Pattern[str]:
    return re.compile(
        r"""\b (?a:
            (?P<verb>do|does|did|is|are|was|were|has|have|had|could|should|would|must|need|might)
                n['’]?t
            | (?P<irregular>(?:ca|wo|sha)(?=n['’])|can(?=\ )) (?:n['’]t|\ not)
            | (?P<subject>i(?=['’]m)|(?:i|you|we|they|he|she|it|who|that|there|what
                                       |could|should|would|must|might)(?!['’]m))
                ['’] (?P<ending>ll|re|ve|m)
        ) \b""",
        re.X | re.I,
    )


def _expand(match: re.Match[str]) -> str:
    if match["verb"]:
        words = f"{match['verb']} not"
    elif match["subject"]:
        words = f"{match['subject']} {_ENDINGS[match['ending'].lower()]}"
    else:
        words = match[0][0] + _IRREGULAR[match["irregular"].lower()][1:]
    return words.upper() if match[0].isupper() else words

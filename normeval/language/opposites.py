"""English words that exclude each other: opposites, bounds, and members of a closed set."""

import re
from collections.abc import Set
from functools import lru_cache

from normeval.base.compiling import compiled

RISES = (
    "increase increases increased increasing rise rises rose risen rising raise raises raised "
    "raising grow grows grew grown growth gain gains gained higher up improve improves improved "
    "elevate elevates elevated boost boosts boosted climb climbs climbed jumped surged"
)
FALLS = (
    "decrease decreases decreased decreasing fall falls fell fallen falling lower lowers lowered "
    "lowering reduce reduces reduced reducing reduction decline declines declined declining drop "
    "drops dropped shrink shrinks shrank down worsen worsens worsened slipped "
    "plunged"
)
# Bars separate the groups of a line, which exclude each other. Words in a group mean the same.
_RIVALS = f"""\
{RISES} | {FALLS} | flat unchanged
more greater over above exceeding exceeds least > ≥ | less fewer under below most < ≤
before prior earlier until | after later since
high highest maximum max largest biggest | low lowest minimum min smallest
large larger big bigger | small smaller
long longer longest | short shorter shortest
fast faster fastest | slow slower slowest
old older oldest elder | young younger youngest
strong stronger | weak weaker
hot hotter warm warmer | cold colder cool cooler
good better best | bad worse worst
early | mid middle | late
pass passes passed approve approved adopted accepted upheld | fail fails failed defeated reject rejected overturned
win wins won victory | lose loses lost defeat
profit profits profitable surplus | loss losses unprofitable deficit
buy buys bought acquired | sell sells sold divested
import imports | export exports
inflow inflows | outflow outflows
asset assets | liability liabilities
positive | negative
widen widened expand expanded | narrow narrowed
granted | denied refused
true | false
present presence | absent absence
guilty convicted | innocent acquitted
alive survived | dead died
open opens opened | close closes closed
allowed permitted legal | banned forbidden prohibited illegal
activate activates activated activation stimulate stimulates stimulation promotes agonist | inhibit inhibits inhibited inhibition suppress suppresses blocks antagonist
dilate dilates dilation relaxes relaxation | constrict constricts constriction contracts contraction
benign | malignant
acute | chronic
dominant | recessive
male males man men boy boys | female females woman women girl girls
father | mother
son | daughter
brother | sister
husband | wife
jr junior | sr senior
left | right
upper top superior | lower bottom inferior
inner inside internal | outer outside external
anterior front | posterior back rear
proximal | distal
artery arteries arterial | vein veins venous
north northern | south southern | east eastern | west western
clockwise | counterclockwise anticlockwise
oral orally mouth po | intravenous intravenously iv | intramuscular intramuscularly im | subcutaneous subcutaneously | topical topically | rectal rectally | inhaled
hourly hour | daily day nightly | weekly week | monthly month | quarterly | yearly annually annual year
morning | evening night bedtime
summer | winter | spring | autumn
monday | tuesday | wednesday | thursday | friday | saturday | sunday"""  # noqa: E501
_PREFIXES = (
    *[("hyper", "hypo"), ("endo", "exo"), ("intra", "extra"), ("intra", "inter"), ("pre", "post")],
    *[("over", "under"), ("up", "down"), ("micro", "macro"), ("homo", "hetero")],
    *[("", prefix) for prefix in ("un", "non", "in", "im", "ir", "il", "dis", "anti")],
)
_SHORTEST_ROOT = 5


def _senses() -> dict[str, tuple[frozenset[str], frozenset[str]]]:
    senses: dict[str, tuple[frozenset[str], frozenset[str]]] = {}
    for line in _RIVALS.splitlines():
        everyone = frozenset(line.split()) - {"|"}
        for alike in (frozenset(group.split()) for group in line.split("|")):
            for word in alike:
                same, rivals = senses.get(word, (frozenset(), frozenset()))
                senses[word] = (same | alike, rivals | (everyone - alike))
    return senses


_SENSES = _senses()


def is_synonym(word: str, other: str) -> bool:
    return word in _SENSES and other in _SENSES[word][0]


def rivals_in(words: Set[str], word: str) -> set[str]:
    """The members of `words` that exclude `word`, unless another means the same as it."""
    same = _SENSES[word][0] if word in _SENSES else {word}
    return set(_opposites(word) & words) if same.isdisjoint(words) else set()


@lru_cache(maxsize=2**12)
def _opposites(word: str) -> frozenset[str]:
    """The words that exclude `word`, and what prefixes would make of it, words or not."""
    listed = _SENSES[word][1] if word in _SENSES else frozenset()
    prefixed = {
        other + word[len(own) :]
        for pair in _PREFIXES
        for own, other in (pair, pair[::-1])
        if word.startswith(own) and len(word) - len(own) >= _SHORTEST_ROOT
    }
    return listed | prefixed


def contradicts(said: Set[str], expected: Set[str]) -> bool:
    """Whether `said` has a rival in place of one of the `expected` words."""
    return any(rivals_in(said, word) - expected for word in expected)


_BOUND_CUES = frozenset(["than", "up"])
_BOUND = r" (?:up to|not? (?:more|greater|(less|fewer)) than)(?= \W?\d)"


def with_plain_bounds(words: list[str]) -> list[str]:
    """`words` with "at most" or "at least" for each other way to say so before a number."""
    if _BOUND_CUES.isdisjoint(words):
        return words
    text, count = compiled(_BOUND).subn(_plain_bound, " " + " ".join(words))
    return text.split() if count else words


def _plain_bound(bound: re.Match[str]) -> str:
    return " at least" if bound[1] else " at most"

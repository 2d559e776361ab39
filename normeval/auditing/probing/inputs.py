"""The texts on which a function is tried. They are the same on every run."""

import string
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain, product
from random import Random

from normeval.auditing.probing.clues import Clues, literal_parts
from normeval.language.words import ARTICLES, STOP_WORDS

# Ends for a character or word under test. No list of words has them, and no stemmer changes them.
LEFT, RIGHT = "zq", "qv"

# One or more of each kind that normalizers tell apart.
ALPHABET = [
    *string.punctuation,
    *" \t\n\r\u00a0\u2003\u3000\x1c\x00\u200b\u00ad\ufeff",
    *"A7éÉñøßİıΣςжЖﬁ²½Ａ１٣北あ한ก\u0301\u0903\u094d\u064e",
    *"“”‘’«»–—−…·¿。，！、´€£°©™§×😀",
]
WORDS = sorted(
    {word for own in ARTICLES.values() for word in own if word.isalpha()}
    | set(STOP_WORDS)
    | {"yes", "no", "not", "true", "false", "none", "null", "unknown", "answer", "percent"}
    | {"zero", "one", "two", "three", "ten", "twenty", "hundred", "million", "first"}
)

_NUMBERS = """0 1 7 -8 +8 007 15 1.5 1.50 1.0 .5 5. -0 -0.0 0.125 2.5 2.675 3.14159265 1,5 1,000
    1,234.50 1_000 12345678901234567890 1e3 1E-7 inf nan 1/2 50% $5 5km 2nd 3:15 1914-18
    2024-03-15 1/2/2024 1.2.3 999 1000 IV"""
_ANSWERS = (
    "|   |The Eiffel Tower.|the|The|a an the|A|a.|(a)|(B)|the-end|a-list|t.h.e end|the  end|"
    "x the y|x The y|x, the y|the\u0301 x|_the_ x|an apple a day|vitamin A|another theory|"
    "U.S.A.|St. John's|don't|l'arc|L’Arc d'Or|rock & roll|C++|well-known|x - y|x . y|x .|. x|x. |"
    ' x |x  y|x\ny|x\n\ny z|\nx|x\r\ny|"x"|\'x\'|" x "|"x\'|""x""|"|\'|\'\'|'
    "`x`|**x**|[x]|(x)|x (y) z|"
    "{x}|x [1]|x...|x?!|x.,|b, a|b,a,b|y and x|b; a|y x|x x|,x,|Yes.|No|N/A|Answer: x|"
    "The answer is 42.|Final answer: B|<answer>x</answer>|<think>y</think>x|<b>x</b>|x</s>|"
    "\\boxed{42}|\\frac{1}{2}|\\text{x}|$x^2$|#### 7|&amp;|x\\ny|https://example.org/a?b=1|"
    "ann@example.org|{\"answer\": \"x\"}|['x', 'y']|cats running studies|colour|twenty-one|5 km|"
    "March 15, 2024|Röntgen|Ro\u0308ntgen|Straße|İSTANBUL|ΟΔΟΣ|北京|東京。|서울 특별시|हिन्दी|مِصْر"
)
_GLUE = ("", "", " ", " ", " ", "  ", ", ", ".", "-", "\n")
_MIXES = 4000
_CHUNK = 24
_USUAL_CONSTANT = 80


def first_inputs(clues: Clues) -> list[str]:
    """A few hundred texts that each show one thing, from which the search starts."""
    texts = [*_ANSWERS.split("|"), *_NUMBERS.split()]
    texts += (f"{LEFT}{character}{RIGHT}" for character in ALPHABET)
    texts += (f"{LEFT} {own} {RIGHT}" for own in clues.texts[:40] if len(own) < _USUAL_CONSTANT)
    return list(dict.fromkeys(texts))


def all_inputs(clues: Clues) -> list[str]:
    constants = [own for own in clues.texts if len(own) < _USUAL_CONSTANT]
    pieces = dict.fromkeys([*ALPHABET, *clues.characters, *WORDS, *constants, *clues.words])
    texts = chain(
        first_inputs(clues),
        clues.texts,
        chain.from_iterable(map(_in_context, pieces)),
        (f"{LEFT}{one}{other}" for one, other in product(".,!?;:'\" )%", repeat=2)),
        _pattern_matches(clues),
        _nested([own for own in constants if len(own) > 1][:25], constants[:40]),
        _mixes([*_ANSWERS.split("|"), *_NUMBERS.split()], constants + clues.words),
        _sized(clues.numbers),
        _every_character(),
    )
    return list(dict.fromkeys(texts))


def _in_context(piece: str) -> Iterator[str]:
    yield from (
        piece,
        piece.upper(),
        f"{piece}{LEFT}{piece}",
        f"1{piece}5",
        f"{LEFT}{piece * 2}{RIGHT}",
    )
    for gap in ("", " "):
        yield from (gap.join(own) for own in ((piece, RIGHT), (LEFT, piece), (LEFT, piece, RIGHT)))
    yield from (f"{piece.title()} {RIGHT}", f"{LEFT}-{piece}'{RIGHT}", f"{LEFT} {piece}.")
    yield f"{piece} {LEFT} {piece} {RIGHT} {piece}"


def _nested(outer: list[str], inner: list[str]) -> Iterator[str]:
    """Removing a text from inside another leaves that one, which shows which of them goes first."""
    for one, other in product(outer, [*inner, " ", "-", "Ａ"]):
        yield from (
            one[:1] + other + one[1:],
            one[:-1] + other + one[-1:],
            one + other,
            other + one,
        )


def _pattern_matches(clues: Clues) -> Iterator[str]:
    """A pattern's parts in their order, with some left out, often match it."""
    random = Random(0)
    for seen in clues.patterns[:50]:
        parts = literal_parts(seen.pattern)
        for share in (1.0, 0.7, 0.4) * 30:
            fillers = ("", "", "", " ", LEFT, "12", "A", "\n")
            chosen = (part for part in ["", *parts] if random.random() < share)
            text = "".join(part + random.choice(fillers) for part in chosen)
            yield from (text, f"{text.upper()} {RIGHT}")


def _mixes(answers: list[str], constants: list[str]) -> Iterator[str]:
    """Features side by side, which show the order of steps."""
    random = Random(0)
    pools = [answers, ALPHABET, [*string.punctuation], ["a", "an", "the", "The", LEFT, "5"], WORDS]
    pools += [constants] * 3 if constants else []
    for _ in range(_MIXES):
        pieces = (random.choice(random.choice(pools)) for _ in range(random.randint(2, 5)))
        text = "".join(piece + random.choice(_GLUE) for piece in pieces)
        yield random.choice((text, text.rstrip(), text.rstrip(), text.title()))


def _sized(numbers: list[int]) -> Iterator[str]:
    """A function may cut long texts short, or single out a number."""
    for number in numbers:
        yield from map(str, (number - 1, number, number + 1))
    for words in (12, 60, 600, max(numbers, default=0) + 1):
        yield " ".join(f"Word{number}," for number in range(words))


@cache
def _every_character() -> list[str]:
    """In runs, as one text for each would take too long. Of the large scripts, a sample."""
    characters = []
    for point in range(0x1FB00):
        category = unicodedata.category(chr(point))
        is_sampled = category == "Lo" and point >= 0x3400 and not 0xF900 <= point <= 0xFFFF
        if category not in ("Cn", "Co", "Cs") and not (is_sampled and point % 50):
            characters.append(chr(point))
    runs = (
        "".join(characters[start : start + _CHUNK]) for start in range(0, len(characters), _CHUNK)
    )
    spaces = (f"{own}{LEFT}{own}{RIGHT}{own}" for own in characters if own.isspace())
    return [*runs, *spaces, *map(chr, range(0x250))]

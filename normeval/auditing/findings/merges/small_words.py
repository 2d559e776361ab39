"""Articles that differed or were none, and words that a lost mark made into other words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from normeval.auditing.findings.edits import Clue, Edit, only_spaced_apart, skeleton
from normeval.language.numerals import ENGLISH_SCALES
from normeval.language.words import APOSTROPHE_WORDS, LETTER_QUALIFIER, LETTERED_NOUNS, word_set

_ARTICLE = re.compile(r"(?<![^\W_])(?<!\w['’.])(?:the|an?)(?![^\W_]|['’.-]\w)", re.IGNORECASE)
_NEXT_WORD = re.compile(r"\s*[\"'“‘(\[$]*([^\W_]*)")
# A warning may be bolder than a step, so it knows more nouns that a letter follows as a name.
_LETTERED = LETTERED_NOUNS | word_set(
    "hepatitis figure table side team level point terminal gate row column"
)
_LABELLED = re.compile(rf"\b(?:{'|'.join(sorted(_LETTERED))}|key of) $", re.IGNORECASE)
# Where the word is no English article, or a name is nothing without it.
_PART_OF_A_NAME = re.compile(
    r"""A\ (?: (?:[AIO]|E(?!u)|[A-Z]\w*[^\W\x00-\x7f])[a-z]*\b   # A Illa, A Coruña
             | [A-Z][a-z]+a (?=\ d[aeo]s?\b|\W*$|[,.]|\ [a-z]) )  # A Guarda
      | The\ (?:Who|What|Them|It|One)\b
      | (?i: a\ (?:priori|posteriori|fortiori|cappella|la)\b )""",
    re.VERBOSE,
)
# "Few people" are not "a few people", but a few hundred, or a few days, are that either way.
_SOME = re.compile(
    rf"a\s+(?:few|little)\b(?!\s+(?:{'|'.join(ENGLISH_SCALES)}|dozen"
    r"|(?:second|minute|hour|day|week|month|year|decade|centurie|mile|time)s))",
    re.IGNORECASE,
)
_NAMED_BY_LETTER = re.compile(
    rf" (?:{LETTER_QUALIFIER}(?!\s+(?!scale|chord|key|blood)\w)"
    r"|(?:and|or|to|is|vs)\b|(?:[b-z]|levels?|antigens?|alleles?)\W*$)",
    re.IGNORECASE,
)
# An article may dangle after these when a span is cut a word too late.
_DANGLING = re.compile(r"(?:\b(?:of|is|was|as|with|by|for|from|on|at|and)|,) $")
_SENTENCE_START = re.compile(r"(?:^|[.:;!?,\"'“‘(\[*–—-])\s*$")

# Words that are other words without their apostrophe or hyphen.
_HOMOGRAPHS = re.compile(
    rf"""\b(?:
        {"|".join(sorted(APOSTROPHE_WORDS))} | let's | can't | won't
      | re-(?:act|bound|call|cap|cede|cite|claim|coil|collect|count|cover|creat|cur|dress|fin|form
             |fram|fund|fus|lay|leas|mark|member|mov|pair|plac|ply|port|pos|present|press|prov|search
             |sent|serv|side|sign|solv|sort|sound|sourc|stor|strain|tir|trac|treat|turn|view
             |bat|buff|cord|cours|deem|fresh|join|lat|lent|main|mind|pent|quest|tail|vers|ward)
        (?:e|e?[sd]|ing|e?ments?|a?t?ions?|ers?|y)?
      | co-ops? | un-ioni[sz]ed | pre-(?:dat(?:e[sd]?|ing)|positions?|text|tend) | multi-ply
      | (?:de|ex|pre)-(?:crease|fine|port|press|sent|serve|sign|tract) | co-(?:ax|in) | dis-ease
    )\b""",
    re.VERBOSE,
)
_RUN_TOGETHER = re.compile(r"\b[a-z]{2,20}[,;/][a-z]{2,20}\b")
_POSSESSIVE = re.compile(r"\b\w{1,30}'s\b")
_MOST_WORDS = 20
_ROLES = {
    "letter": ("not-an-article", "{} loses a word that is not an article."),
    "initial": ("initial-dropped", "{} loses a word that is not an article."),
    "needed": ("article-changed", "{} means something else without its article."),
}


class _Article(NamedTuple):
    word: str
    ahead_of: str
    # What it is taken for if not for an article: a key of `_ROLES`, or "".
    role: str
    context: str


def article_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    if only_spaced_apart(edits[0].before):
        return
    sides = [list(_articles(text)) for text in edits[0].before]
    extra = [_dropped_articles(edits, side, sides[side], sides[1 - side]) for side in (0, 1)]
    for side in (1, 0):
        for ahead_of, (article, step) in extra[side].items():
            rival = extra[1 - side].get(ahead_of)
            if article.role:
                code, message = _ROLES[article.role]
                yield Clue.quoting(code, step, message, article.context)
            elif rival and not rival[0].role:
                message, contexts = (
                    "{} and {} have different articles.",
                    (rival[0].context, article.context),
                )
                yield Clue.quoting("article-changed", step, message, *contexts)


def _dropped_articles(
    edits: Sequence[Edit], side: int, ours: list[_Article], theirs: list[_Article]
) -> dict[str, tuple[_Article, str]]:
    """By the word after it: each article that only this side had, and the step that dropped it."""
    counts = Counter(article[:2] for article in ours)
    counts.subtract(article[:2] for article in theirs)
    unmatched = [article for article in ours if counts[article[:2]] > 0]
    steps = {word: _dropper(edits, side, word) for word in {own.word for own in unmatched}}
    return {own.ahead_of: (own, step) for own in unmatched if (step := steps[own.word])}


def _dropper(edits: Sequence[Edit], side: int, word: str) -> str | None:
    """The step that removed the word as a word, and put nothing in its place."""
    for edit in edits:
        before, after = edit.before[side], edit.after[side]
        if _count(word, after) < _count(word, before):
            lost, gained = _letters(before) - _letters(after), _letters(after) - _letters(before)
            return edit.step if lost and not gained else None
    return None


def _count(word: str, text: str) -> int:
    return sum(_kind(found) == word for found in _ARTICLE.findall(text))


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, text.casefold()))


def _kind(article: str) -> str:
    return "the" if len(article) == 3 else "a"


def _articles(text: str) -> Iterator[_Article]:
    for match in _ARTICLE.finditer(text):
        start, end = match.span()
        left, right = text[max(0, start - 30) : start], text[end : end + 30]
        following = _NEXT_WORD.findall(right)[0]
        role = "" if len(match[0]) == 3 else _role(left, match[0], right, following)
        if not role and (_PART_OF_A_NAME.match(match[0] + right) or _SOME.match(match[0] + right)):
            role = "needed"
        context = " ".join([*left.split()[-1:], match[0], following]).strip()
        yield _Article(
            _kind(match[0]), next(filter(None, map(skeleton, right.split())), ""), role, context
        )


def _role(left: str, word: str, right: str, following: str) -> str:
    if word.lower() == "a" and re.match(r"\. \w", right) and not _LABELLED.search(left):
        return "initial"
    if re.search(r"\w \($", left) and right.startswith(")"):
        return "initial"  # As in "adenine (A)".
    if not following or right[0] in "([":
        return "" if word.islower() and _DANGLING.search(left) else "letter"
    if word.lower() == "an":
        # No English "an" comes ahead of a consonant, unless it is silent or spelt out.
        if word == "An" and re.match(r"[B-DF-GJ-NP-TV-Z][^\W\d_A-Z]", following):
            return "letter"
    elif _LABELLED.search(left) or _NAMED_BY_LETTER.match(right):
        return "letter"
    capital_inside = word.istitle() and not _SENTENCE_START.search(left) and following.islower()
    return "letter" if capital_inside else ""


def joined_word_clues(edits: Sequence[Edit]) -> Iterator[Clue]:
    written = edits[0].before
    folded = [text.casefold().replace("’", "'") for text in written]
    for code, pattern, texts in (
        ("words-joined", _HOMOGRAPHS, folded),
        # In capitals these are single names, such as AC/DC.
        ("words-joined", _RUN_TOGETHER, written),
        ("mark-dropped", _POSSESSIVE, folded),
    ):
        for side in (1, 0):
            words = islice(dict.fromkeys(pattern.findall(texts[side])), _MOST_WORDS)
            for word in words:
                if word not in folded[1 - side] and (step := _joiner(edits, side, skeleton(word))):
                    yield Clue.quoting(code, step, "{} becomes {}.", word, skeleton(word))


def _joiner(edits: Sequence[Edit], side: int, joined: str) -> str | None:
    find = re.compile(rf"\b{joined}\b", re.IGNORECASE).findall
    steps = (e.step for e in edits if len(find(e.after[side])) > len(find(e.before[side])))
    return next(steps, None)

"""Whole words from a list, with the word boundaries of the standard `re` module."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from normeval.base.components import FrozenTable
from normeval.language.names import GIVEN_NAMES
from normeval.language.words import ARTICLES, LETTER_QUALIFIER, LETTERED_NOUNS
from normeval.steps.base import Step
from normeval.steps.registry import register_step

Word = Annotated[str, Field(pattern=r"^[^\s\x00](?:[^\x00]*[^\s\x00])?$")]
WordTable = Annotated[
    dict[Word, tuple[Word, ...]], AfterValidator(FrozenTable), Field(validate_default=True)
]

_WHOLE = "`tokens` need whitespace on both sides, so the `a` of `a-list` stays."


def whole_words(words: Iterable[str], tokens: bool = False) -> str:
    """A pattern for any of `words`, longest first, with no word character on either side.

    Whole `tokens` have nothing but whitespace on either side.
    """
    inside = r"\S" if tokens else r"\w"
    # The look-behind follows the first letter so that `re` can skip ahead to likely starts.
    branches = (
        rf"{re.escape(word[0])}(?<!{inside}(?s:.)){re.escape(word[1:])}"
        for word in sorted(set(words), key=lambda word: (-len(word), word))
    )
    return rf"(?:{'|'.join(branches)})(?!{inside})"


# Where an English `a` is the letter: after a disease or an enzyme, or before a word that no article
# takes.
_LETTER_A = rf"""
    (?<=\ba) (?: (?<=itis\ a) | (?<=[a-z]ase\ a)
        | (?=\s++(?:and|or|to|is|of|in|vs|the|[=<>≤≥×])(?!\S))
        | (?=\s++[b-z](?:\s*+$|\s++(?:and|or|[b-z])(?!\S)))
        | (?=\s++(?:antigens?|alleles?|cells|chains|bands|waves|fibers|fibres)(?!\S))
        | (?=\s++(?:(?:flat|sharp)\s++)?(?:{LETTER_QUALIFIER}|levels?)\s*+$)
    ) (?!\S)
"""
_LONGEST_LABEL = 16
_word_backwards = re.compile(r" (\w+)").match


@register_step
class RemoveArticles(Step):
    """Replace articles with a space. With no options, `a`, `an` and `the`, as SQuAD does.

    It is case-sensitive, so it belongs after lower-casing.
    """

    name = "remove_articles"
    examples = (
        ({}, "the cathedral of a city"),
        ({"language": "fr"}, "l'arc et la tour"),
        ({"cautious": True}, "a lack of vitamin a"),
    )
    joins = True

    language: Literal["en", "de", "es", "fr", "it", "nl", "pt"] = Field(
        default="en", description="Whose articles. `l'` goes only while it has its apostrophe."
    )
    cautious: bool = Field(
        default=False,
        description="Remove an article only before another word, and spare the letter in "
        "`vitamin a deficiency` or `a minor`. No answer is emptied.",
    )
    initials: bool = Field(
        default=False,
        description="Keep an `a` that has a full stop, and drop the stop. For use after "
        "`fold_punctuation: {initials: true}`. With `cautious`, also keep one after a given name.",
    )
    whole: Literal["words", "tokens"] = Field(default="words", description=_WHOLE)

    @model_validator(mode="after")
    def _has_one_kind_of_edge(self) -> Self:
        if self.whole == "tokens" and (self.cautious or self.initials):
            raise ValueError("`whole: tokens` goes with neither `cautious` nor `initials`")
        return self

    def __call__(self, text: str) -> str:
        text = self._remove(text)
        return re.sub(r"a(?<!\Sa)\. ", "a ", text) if self.initials and "a. " in text else text

    @property
    def revision(self) -> int:  # type: ignore[override]
        # Without `cautious` it is SQuAD's step, whose digest never changes.
        if not self.cautious:
            return 1
        return 3 if self.initials else 2

    @property
    def joinable(self) -> bool:
        return self.whole == "words" and not (self.cautious or self.initials)

    def apply_joined(self, joined: str) -> str:
        if self.language != "en":
            return self(joined)
        # On a long text, two searches that each start with a fixed letter take half the time.
        return re.sub(r"a(?<!\wa)n?\b", " ", re.sub(r"the\b(?<!\wthe)", " ", joined))

    @cached_property
    def _remove(self) -> Callable[[str], str]:
        articles = sorted(ARTICLES[self.language])
        if self.whole == "tokens":
            return partial(re.compile(whole_words(articles, tokens=True)).sub, " ")
        whole = whole_words(word for word in articles if "'" not in word)
        elided = "".join(rf"\b{word[:-1]}['’](?=\w)|" for word in articles if "'" in word)
        if not self.cautious:
            if self.initials:
                whole += r"(?!(?<=\ba)\. )"
            return partial(re.compile(elided + whole).sub, " ")
        # An answer made of articles alone is a name, such as The The.
        ahead = rf"(?=\s++\S)(?!\s++{whole}\s*+$)"
        if self.language != "en":
            return partial(re.compile(elided + whole + ahead).sub, " ")
        a = re.compile(rf"a(?<!\wa)n?\b{ahead}(?!{_LETTER_A})", re.X)
        the = re.compile(rf"the\b(?<!\wthe){ahead}")
        labels = LETTERED_NOUNS | GIVEN_NAMES if self.initials else LETTERED_NOUNS
        blank = partial(_blank_unless_after, labels)
        return lambda text: the.sub(" ", a.sub(blank, text))


def _blank_unless_after(labels: frozenset[str], article: re.Match[str]) -> str:
    start = article.start()
    before = article.string[max(start - _LONGEST_LABEL, 0) : start]
    word = _word_backwards(before[::-1])
    return "a" if article[0] == "a" and word and word[1][::-1] in labels else " "


@register_step
class RemoveWords(Step):
    """Replace each listed word or phrase with a space. It is case-sensitive."""

    name = "remove_words"
    examples = (
        ({"words": ["inc", "ltd"]}, "acme inc incorporated"),
        ({"words": ["A"], "where": "leading"}, "A Vitamin A"),
    )

    words: tuple[Word, ...] = Field(min_length=1, description="The words to remove.")
    where: Literal["anywhere", "leading"] = Field(
        default="anywhere",
        description="`leading` removes only a first word that more words follow.",
    )
    whole: Literal["words", "tokens"] = Field(default="words", description=_WHOLE)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(" ", text)

    @property
    def joinable(self) -> bool:
        return self.where == "anywhere" and self.whole == "words"

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        words = whole_words(self.words, tokens=self.whole == "tokens")
        return re.compile(words if self.where == "anywhere" else rf"\A\s*+{words}(?=\s++\S)")

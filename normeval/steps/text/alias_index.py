"""Finding the aliases of a table in a text, token by token."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Literal

from normeval.base.compiling import compiled
from normeval.base.errors import excerpt
from normeval.language.scripts import HANGUL, KATAKANA
from normeval.language.words import STOP_WORDS, word_set
from normeval.steps.engine.shortcuts import (
    ascii_words,
    find_words,
    is_short,
    non_ascii_spans,
)
from normeval.steps.locales import shipped_table
from normeval.steps.text.characters import PLAIN_DASHES, PLAIN_QUOTES

Case = Literal["auto", "sensitive", "insensitive"]
Table = Mapping[str, Sequence[str]]

# In Chinese, Japanese and Korean no space shows where a noun ends, so each character is a token.
_BY_CHARACTER = f"\u3005\u3041-\u30ff\u3400-\u9fff\U00020000-\U0003ffff{HANGUL}"
# Particles and the copula, which Korean writes on to a noun.
_KOREAN_ENDINGS = (
    "(?:에서|에게|으로|부터|까지|보다|처럼|입니다|이다|였다|이었다|이에요|예요|[은는이가을를의에와과도로만])"
    f"[는은도의만]?(?![{HANGUL}])"
)
# The first point of `U.S.` or `U. S.`.
_DOTTED = r"\.(?<=\b[^\W\d]\.) ?[^\W\d]\b"
_PLAIN = PLAIN_QUOTES | PLAIN_DASHES
# The next token, if it needs no normalizing: a whole ASCII word, or a mark.
_next_token = re.compile(
    r"[ -]([A-Za-z0-9]{2,}+|[A-Za-z0-9](?!\.))(?![\w\u0300-\u036f])| ?([,.;:()\"])"
).match


class AliasIndex:
    """Aliases by their tokens, so that the time to look one up does not grow with the table."""

    def __init__(self, table: Table, defaults: Table, case: Case) -> None:
        self._case = case
        self._exact: dict[str, str] = {}
        self._any_case: dict[str, str] = {}
        # The most tokens that an alias has, by its first token.
        self._lengths: dict[str, int] = {}
        # A text that holds an alias holds one of these words, or else a mark or dotted letters.
        self._clues: set[bytes] = set()
        self._marks: set[str] = set()
        # By the word that an alias is sought by, the tokens that may follow. None lets any follow.
        self._openings: dict[bytes, set[str | None]] = {}
        self._add_table(table)
        self._add_defaults(defaults, table)
        marks = [_DOTTED, *map(re.escape, sorted(self._marks))]
        self._has_mark = re.compile("|".join(marks)).search

    def _add_table(self, table: Table) -> None:
        meanings: dict[str, str] = {}
        for canonical, aliases in table.items():
            for alias in (canonical, *aliases):
                if (other := meanings.setdefault(alias, canonical)) != canonical:
                    raise _two_meanings(alias, other, canonical)
                self._add(alias, canonical)

    def _add_defaults(self, defaults: Table, table: Table) -> None:
        for canonical, aliases in defaults.items():
            # Where the user's table has another name for the same thing, the defaults follow it.
            own_names = [alias for alias in aliases if alias in table]
            name = self._find(_tokens(canonical)) or next(iter(own_names), canonical)
            for alias in (canonical, *aliases):
                if not self._find(_tokens(alias)):
                    self._add(alias, name)

    def _add(self, alias: str, canonical: str) -> None:
        tokens = _tokens(alias)
        if not tokens:
            raise ValueError(f"the alias {excerpt(alias)} has no word or symbol. Remove it")
        # A canonical phrase stands for itself, so that no alias is found inside it.
        if alias == canonical and len(tokens) == 1:
            self._exact.setdefault(tokens[0], canonical)
            return
        key = " ".join(tokens)
        if self._case == "sensitive" or (self._case == "auto" and _needs_its_case(key)):
            other = self._exact.setdefault(key, canonical)
        else:
            other = self._any_case.setdefault(key.casefold(), canonical)
        if other != canonical:
            raise _two_meanings(alias, other, canonical)
        self._add_clues(tokens)

    def _add_clues(self, tokens: list[str]) -> None:
        """Note how the alias starts and its most telling word, for the quick searches."""
        first = tokens[0].casefold()
        self._lengths[first] = max(self._lengths.get(first, 0), len(tokens))
        if words := ascii_words(" ".join(tokens).casefold()):
            self._clues.add(max(reversed(words), key=lambda word: (word != b"the", len(word))))
        second = tokens[1].casefold() if len(tokens) > 1 and first.isalnum() else None
        if first in STOP_WORDS and second and second.isascii() and second.isalnum():
            first, second = second, None  # `the UN` is sought by its rarer word.
        if first.isascii() and not first[0].isalnum():
            self._marks.add(first[0])
        elif first.isascii():
            self._openings.setdefault(ascii_words(first)[0], set()).add(second)

    def _find(self, tokens: Sequence[str]) -> str | None:
        key = " ".join(tokens)
        return self._exact.get(key) or self._any_case.get(key.casefold())

    def may_hold_alias(self, text: str) -> bool:
        has_clue = not self._clues.isdisjoint(ascii_words(text))
        return has_clue or not text.isascii() or bool(self._has_mark(text))

    def replace(self, text: str) -> str:
        spans = [(0, len(text))] if is_short(text) else self._likely_spans(text)
        if not spans:
            return text
        pieces, done = [], 0
        for start, end, canonical in self._matches(text, spans):
            # & may touch its neighbours, but "and" may not.
            before = _gap(text[start - 1 : start], canonical[0])
            pieces += [
                text[done:start],
                before,
                canonical,
                _gap(text[end : end + 1], canonical[-1]),
            ]
            done = end
        return "".join(pieces) + text[done:]

    def _matches(self, text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int, str]]:
        is_all_capitals = self._case == "auto" and text.isupper()
        done = 0
        for start, end in spans:
            if end <= done:
                continue
            word_before = _word_end(text, done, _word_end(text, done, start))
            for token in _token_pattern().finditer(text, word_before):
                if token.start() >= done:
                    done = token.end()
                    if alias := self._longest_from(token, is_all_capitals):
                        yield token.start(), *alias
                        done = alias[0]
                if done >= end:
                    break

    def _longest_from(self, first: re.Match[str], is_all_capitals: bool) -> tuple[int, str] | None:
        """The end and the canonical form of the longest alias that opens with this token."""
        if not (longest := self._lengths.get(_plain_token(first).casefold())):
            return None
        text = first.string
        found = [first, *islice(_token_pattern().finditer(text, first.end()), longest - 1)]
        tokens = list(map(_plain_token, found))
        # In text that is all capitals, such as DOCTOR WHO, capitals do not show an acronym.
        shortest = 2 if is_all_capitals and _is_word_after_word(first) else 1
        for count in range(len(found), shortest - 1, -1):
            canonical, end = self._find(tokens[:count]), found[count - 1].end()
            if canonical and _stands_alone(text, first.start(), end):
                return end, canonical
        return None

    def _may_go_on(self, word: bytes, text: str, end: int) -> bool:
        """Whether the token after `end` may be the second of an alias that opens with `word`."""
        seconds, second = self._openings[word], _next_token(text, end)
        if second is None or None in seconds:
            return True
        return (second[1] or second[2]).lower() in seconds

    def _likely_spans(self, text: str) -> list[tuple[int, int]]:
        """Each alias in `text` has a first or second token that touches one of these spans."""
        starts = [dot.start() - 1 for dot in compiled(_DOTTED).finditer(text)]
        for mark in filter(text.__contains__, self._marks):
            starts += [found.start() for found in compiled(re.escape(mark)).finditer(text)]
        for start, word in find_words(text, self._openings):
            if self._may_go_on(word, text, start + len(word)):
                starts.append(start)
        spans = [(start, start + 1) for start in starts]
        return sorted(spans if text.isascii() else spans + non_ascii_spans(text))


def _gap(neighbour: str, edge: str) -> str:
    """What goes between a canonical form's edge and the character beside it."""
    return " " if neighbour.isalnum() and not _is_by_character(neighbour + edge) else ""


def _is_by_character(text: str) -> bool:
    return not text.isascii() and bool(compiled(f"[{_BY_CHARACTER}]").search(text))


def _word_end(text: str, earliest: int, position: int) -> int:
    """The last space before `position` that follows a word, and so is in no token."""
    while (position := text.rfind(" ", earliest, position)) > earliest:
        if text[position - 1].isalnum():
            return position
    return earliest


def _two_meanings(alias: str, first: str, second: str) -> ValueError:
    return ValueError(
        f"the alias {excerpt(alias)} has two meanings, {excerpt(first)} and {excerpt(second)}. "
        "Keep it under one of them, or under neither"
    )


@cache
def _token_pattern() -> re.Pattern[str]:
    letter = rf"[^\W\d_{_BY_CHARACTER}]"
    dotted = rf"{letter}(?:\.{letter}\b)++\.?|{letter}(?:\. {letter}(?=\.|$))++\.?"
    sign = r"(?<=\w)[-−](?![\w-])"  # As in HER2-.
    word = rf"[^\W{_BY_CHARACTER}](?:[^\W{_BY_CHARACTER}]|[\u0300-\u036f])*"
    return re.compile(rf"(?P<dotted>{dotted})|[{_BY_CHARACTER}]|{word}|[^\s\w‐-―−-]|{sign}")


def _tokens(text: str) -> list[str]:
    return list(map(_plain_token, _token_pattern().finditer(text)))


def _plain_token(match: re.Match[str]) -> str:
    token = match[0]
    if match.lastgroup:
        # The dots show an acronym, whatever its case.
        return token.replace(".", "").replace(" ", "").upper()
    return token if token.isascii() else unicodedata.normalize("NFKC", token.translate(_PLAIN))


def _stands_alone(text: str, start: int, end: int) -> bool:
    """False for part of a larger name: the C of C++, US of US$, ER of ER-, t of don't."""
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if not text[start].isalnum():
        return True
    if any(unicodedata.category(mark)[0] == "M" for mark in before[-1:] + after[:1]):
        return False
    if _is_inside_unspaced_word(text, start, end):
        return False
    is_ending = text[start:end] in ("s", "t", "d", "m") and before[-1:] in ("'", "’")
    goes_on = r"[+#$]| ?[-+]\d|[-−](?![\w-])|\.(?:com?|org|net)"
    return not (is_ending or re.match(goes_on, text[end : end + 4]))


def _is_inside_unspaced_word(text: str, start: int, end: int) -> bool:
    """As インド is in インドネシア, 인도 in 인도네시아, and one Han character in most texts."""
    before, after = text[start - 1 : start] + text[start], text[end - 1 : end + 1]
    if not _is_by_character(before + after):
        return False
    runs = f"[{KATAKANA}]{{2}}|[\u3041-\u3096]{{2}}"
    runs += "|[\u3400-\u9fff]{2}" if end - start == 1 else ""
    if compiled(f"{runs}|[{HANGUL}]{{2}}").match(before) or compiled(runs).match(after):
        return True
    goes_on_in_korean = compiled(f"[{HANGUL}]{{2}}").match(after)
    return bool(goes_on_in_korean and not compiled(_KOREAN_ENDINGS).match(text, end))


def _is_word_after_word(token: re.Match[str]) -> bool:
    before = token.string[max(token.start() - 2, 0) : token.start()]
    return before[:1].isalpha() and before[1:] == " " and token[0].lower() in _ordinary_words()


def _needs_its_case(key: str) -> bool:
    is_short = len(key) <= 2 and key.isalpha()
    return is_short or (key.isupper() and key.lower() in _ordinary_words())


@cache
def _ordinary_words() -> frozenset[str]:
    return word_set(shipped_table("ordinary_words"))

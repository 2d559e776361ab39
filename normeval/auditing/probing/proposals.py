"""Steps that a function may be made of, going by what it does to single characters and words."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from normeval.auditing.probing.clues import Clues
from normeval.auditing.probing.inputs import ALPHABET, LEFT, RIGHT, WORDS
from normeval.auditing.probing.subjects import Subject, TextSubject
from normeval.language.words import ARTICLES
from normeval.steps.text.punctuation import PUNCTUATION_CLASSES

# A step's name and options, as a policy file has them.
Entry = tuple[str, Mapping[str, object]]

_FORMS = ("NFC", "NFKC", "NFD", "NFKD")
_PLAIN_STEPS = """lowercase casefold uppercase collapse_whitespace trim_whitespace remove_whitespace
    remove_punctuation remove_articles fold_quotes fold_dashes fold_accents keep_part
    extract_first_line numbers_as_floats"""
_CATEGORIES = (["Mn"], ["M"], ["P", "S"], ["S"], ["C"], ["Cc"], ["Cf"], ["Nd"])
# What scorers often do with an `if`, and no named step does.
_USUAL_PATTERNS = (
    (r"""(?s)\A(["'])(.*)\1\Z""", r"\2"),
    (r"""(?s)\A(["'])(?:(.*)\1)?\Z""", r"\2"),
    (r"(?s)\A\((.*)\)\Z", r"\1"),
    (r"\.\Z", ""),
    (r"\A(?:a|an|the)(?: |\Z)", ""),
)
_REPLACEMENTS = {"delete": "", "space": " "}
_LONGEST_LIST = 100
_MOST_GUESSES = 60


class Proposer:
    """It errs towards too many steps, as the search keeps only those that help."""

    def __init__(self, subject: Subject, clues: Clues) -> None:
        self._subject, self._clues = subject, clues
        self._short = [text for text in clues.texts if len(text) <= 30]
        self._guesses = self._short[:_MOST_GUESSES]

    def named_steps(self, seen: Iterable[str]) -> Iterator[Entry]:
        """`seen` are texts on which earlier proposals went wrong."""
        alphabet = sorted({*ALPHABET, *self._clues.characters, *"".join(seen)})
        images = {own: self._subject.image(own) for own in alphabet}
        yield from ((name, {}) for name in _PLAIN_STEPS.split())
        yield from (("unicode_normalize", {"form": form}) for form in _FORMS)
        yield from self._removals(images)
        yield from self._trims(images)
        yield from self._words()
        yield from self._tables(alphabet)
        yield from self._parts(alphabet)
        yield from self._numbers()

    def patterns(self) -> Iterator[Entry]:
        templates = [text for text in self._clues.texts if "\\1" in text or "\\g<" in text]
        for pattern, engine in self._clues.patterns[:40]:
            plain = [text for text in self._short if "\\" not in text][:8]
            for replacement in dict.fromkeys(["", " ", r"\1", *templates[:8], *plain]):
                options = {"pattern": pattern, "replacement": replacement, "engine": engine}
                yield "regex_replace", dict(options)
            for occurrence in ("first", "last"):
                options = {"pattern": pattern, "occurrence": occurrence, "engine": engine}
                yield "extract_pattern", dict(options)
        usual = [*_USUAL_PATTERNS]
        if isinstance(self._subject, TextSubject) and (of_nothing := self._subject.value("")):
            usual.append((r"\A\Z", str(of_nothing).replace("\\", r"\\")))
        for text in self._short:
            escaped = "".join(f"\\{own}" if own in r"\.^$*+?{}[]|()" else own for own in text)
            if self._subject.merges(text + RIGHT, RIGHT):
                usual.append((rf"\A{escaped}", ""))
            if self._subject.merges(LEFT + text, LEFT):
                usual.append((rf"{escaped}\Z", ""))
        for pattern, replacement in usual[:_MOST_GUESSES]:
            yield "regex_replace", {"pattern": pattern, "replacement": replacement}

    def _removals(self, images: dict[str, str | None]) -> Iterator[Entry]:
        kept = [own for own, image in images.items() if image == own and not own.isspace()]
        for replacement, result in _REPLACEMENTS.items():
            how: dict[str, object] = {"replacement": replacement}
            gone = [own for own, image in images.items() if image == result and own != " "]
            others = [own for own, image in images.items() if image is not None and own not in gone]
            for listed in _ways_to_list(gone):
                yield "remove_punctuation", {"only": listed} | how
            for name, is_in in PUNCTUATION_CLASSES.items():
                keeps = {"".join(filter(is_in, own)) for own in ([], kept, others)}
                besides = {"", *_ways_to_list([own for own in gone if not is_in(own)])}
                for keep, also in product(sorted(keeps), sorted(besides)):
                    if len(keep) <= 20:
                        yield (
                            "remove_punctuation",
                            {"characters": name, **how, "keep": keep, "also": also},
                        )
            yield from (("remove_characters", {"categories": own} | how) for own in _CATEGORIES)
            yield "remove_characters", {"non_ascii": True} | how

    def _trims(self, images: dict[str, str | None]) -> Iterator[Entry]:
        merges = self._subject.merges
        inside = [own for own, image in images.items() if image != "" and not own.isspace()]
        starts = [own for own in inside if merges(own + RIGHT, RIGHT)]
        ends = [own for own in inside if merges(LEFT + own, LEFT)]
        found = {"start": starts, "end": ends, "both": [own for own in starts if own in ends]}
        constants = [own for own in self._clues.texts if not any(map(str.isalnum, own))]
        for side, trimmed in found.items():
            # Some of a constant's characters may be hidden, as another step removes them.
            fitting = [own for own in constants if not set(own).isdisjoint([*trimmed, " "])]
            lists = [*_ways_to_list(trimmed), *sorted(fitting, key=len)[-5:]]
            for characters, whitespace in product(lists, (False, True)):
                options = {"characters": characters, "side": side, "whitespace": whitespace}
                yield "trim_characters", options

    def _words(self) -> Iterator[Entry]:
        subject = self._subject
        words = sorted({*self._clues.words, *WORDS})
        # A word that is also dropped inside another is a text, and no word.
        dropped = [own for own in words if subject.drops_word(own) and subject.image(own) != ""]
        leading = [own for own in words if subject.merges(f"{own} {RIGHT}", RIGHT)]
        for whole in ("words", "tokens"):
            for language, articles in ARTICLES.items():
                if all(word in dropped for word in articles if word.isalpha()):
                    yield "remove_articles", {"language": language, "whole": whole}
            for listed in _with_and_without_capitals(dropped):
                yield "remove_words", {"words": listed, "whole": whole}
            for listed in _with_and_without_capitals(
                [own for own in leading if own not in dropped]
            ):
                yield "remove_words", {"words": listed, "where": "leading", "whole": whole}

    def _tables(self, alphabet: Sequence[str]) -> Iterator[Entry]:
        listed = {own for own in self._clues.texts if len(own) == 1}
        characters = self._changes(alphabet)
        unusual = {key: image for key, image in characters.items() if not _is_usual(key, image)}
        stated = {key: image for key, image in characters.items() if key in listed}
        stated = {key: image for key, image in stated.items() if key.lower() != image.lower()}
        replaced = {key: image for key, image in stated.items() if image.strip()}
        for table in filter(None, (unusual, replaced, stated)):
            yield "map_characters", {"table": table}
        longer = [own for own in self._short if len(own) > 1]
        texts = self._changes(longer)
        texts = {key: own for key, own in texts.items() if own in ("", " ", *self._short)}
        by_parts = {key: "".join(characters.get(own, own) for own in key) for key in texts}
        unexplained = {key: own for key, own in texts.items() if own != by_parts[key]}
        for table in filter(None, (unexplained, unexplained | unusual)):
            yield "replace_text", {"table": table}
        # One replacement may make or break the next one's text. The code has them in order.
        for table in (unexplained, unexplained | unusual, unexplained | stated, texts | stated):
            chained = [[key, table[key]] for key in self._short if key in table]
            yield from (("replace_text", {"in_turn": own}) for own in (chained, chained[::-1]))
        spaced = self._changes(
            f" {own} " for own in longer if own not in texts and own == own.strip()
        )
        words = {key.strip(): own.strip() for key, own in spaced.items()}
        words = {
            key: own for key, own in words.items() if own in self._short and own != key.lower()
        }
        for whole in ("words", "tokens") if words else ():
            yield "replace_text", {"table": words, "whole": whole}

    def _changes(self, pieces: Iterable[str]) -> dict[str, str]:
        images = ((own, self._subject.image(own, self._guesses)) for own in pieces)
        return {own: image for own, image in images if image is not None and image != own}

    def _parts(self, alphabet: Sequence[str]) -> Iterator[Entry]:
        merges = self._subject.merges
        pieces = list(dict.fromkeys([*self._short, *alphabet]))
        for part, left in (("first", LEFT), ("last", RIGHT)):
            cuts = [own for own in pieces if merges(LEFT + own + RIGHT, left)]
            shortest = [own for own in cuts if not any(o in own for o in cuts if o != own)]
            for separators in (shortest, *([own] for own in shortest[:5]), []):
                yield "keep_part", {"separators": separators, "part": part}
        swapped = [own for own in pieces if merges(LEFT + own + RIGHT, RIGHT + own + LEFT)]
        marks = [own for own in swapped if len(own) == 1 and not own.isspace()]
        for separators in ([], marks, *([own] for own in marks[:3])) if swapped else ():
            joins = {" ", self._subject.image(swapped[0]) or " ", *separators[:1]}
            for join, blanks, repeats in product(sorted(joins), ("drop", "keep"), ("keep", "drop")):
                options = {"join": join, "blanks": blanks, "repeats": repeats}
                yield "sort_items", {"separators": separators, **options}

    def _numbers(self) -> Iterator[Entry]:
        if self._subject.merges("2.0", "2.00"):
            for whole, fractions in product(("integer", "float"), ("float", "keep")):
                yield "python_number", {"whole": whole, "fractions": fractions}
            for places, halves in product(self._clues.numbers[:5], ("up", "even")):
                yield "round_numbers", {"places": places, "halves": halves}


def _ways_to_list(characters: Sequence[str]) -> list[str]:
    """All of them, and without those that another step may account for."""
    visible = [own for own in characters if not own.isspace()]
    unfolded = [own for own in visible if unicodedata.is_normalized("NFKC", own)]
    # A pattern reads better than a list of all the kinds of whitespace.
    whole = characters if len(characters) - len(visible) <= 4 else visible
    lists = dict.fromkeys(map("".join, (whole, visible, unfolded)))
    return [own for own in lists if 0 < len(own) <= _LONGEST_LIST]


def _with_and_without_capitals(words: list[str]) -> list[list[str]]:
    return [own for own in (words, [word for word in words if word.islower()]) if own]


def _is_usual(character: str, image: str) -> bool:
    """Whether changes of case or form, and removals, can turn the one into the other."""
    forms = [character, *(unicodedata.normalize(form, character) for form in _FORMS)]  # type: ignore[arg-type]
    reachable = "".join(own + own.lower() + own.upper() + own.casefold() for own in forms)
    return set(image) <= {*reachable, " "}

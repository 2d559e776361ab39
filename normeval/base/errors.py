"""Errors that a user can cure, on which a command exits with 2, and warnings."""

from collections.abc import Iterable
from difflib import get_close_matches


class NormevalError(ValueError):
    """Base of every error that normeval raises on purpose."""


class PolicyError(NormevalError):
    """A policy cannot be found, read or applied."""


class InputError(NormevalError):
    """Predictions, golds or options cannot be used as given."""


class RowError(InputError):
    """A row cannot be used. Whoever knows its system adds that to the message."""


class NormevalWarning(UserWarning):
    """The category in which the library raises what its reports list under `warnings`."""


class Notice(str):
    """A warning's text, with a `code` by which a program can tell its kind."""

    code: str

    def __new__(cls, code: str, text: str) -> "Notice":
        notice = super().__new__(cls, text)
        notice.code = code
        return notice

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.code, str(self)

    @classmethod
    def of(cls, text: str) -> "Notice":
        """A text without a code is one that a reader gave about its input."""
        return text if isinstance(text, Notice) else cls("input", text)

    def prefixed(self, prefix: str) -> "Notice":
        return Notice(self.code, prefix + self)


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid name nearest to `name`, or else lists them all."""
    choices = sorted(valid)
    folded = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(name.lower(), folded, n=1):
        return f"Did you mean '{folded[nearest[0]]}'?"
    return f"Choose from: {', '.join(choices)}." if choices else "There are none."


def excerpt(value: object, width: int = 60) -> str:
    """`value` quoted and cut short, for use inside a message."""
    text = repr(value[:width] if isinstance(value, str) else value)
    return text if len(text) <= width else text[: width - 3] + "..."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")

"""A path or standard input as bytes that can be read any number of times."""

import io
import os
import shutil
import stat
import sys
import tempfile
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import GzipFile
from pathlib import Path
from typing import IO

from normeval.base.errors import InputError
from normeval.base.limits import (
    MAX_ROW_BYTES,
    MAX_ROW_VALUES,
    MAX_UNPACKED_BYTES,
    MAX_UNPACKED_VALUES,
)

PathLike = str | os.PathLike[str]

_GZIP_MAGIC = b"\x1f\x8b"
_USUAL_GZIP_RATIO = 4
_BLOCK_BYTES = 2**22


class UndecodableError(InputError):
    pass


class InputFile:
    def __init__(
        self, path: PathLike, encoding: str | None = None, encoding_option: str = "--encoding"
    ) -> None:
        self.given = given = os.fspath(path)
        self.label = "standard input" if given == "-" else given
        self.path = Path(given)
        self.suffix = suffix_of(given)
        self.encoding, self.encoding_option = encoding, encoding_option
        with self._explained():
            if given == "-":
                self._spool(getattr(sys.stdin, "buffer", io.BytesIO()))
            elif self.path.is_dir():
                raise InputError(f"{self.label} is a directory. Name a file in it.")
            elif stat.S_ISFIFO(self.path.stat().st_mode):
                with self.path.open("rb") as pipe:
                    self._spool(pipe)
            with self.path.open("rb") as raw:
                self.compressed = raw.read(2) == _GZIP_MAGIC
                self._stamp = _stamp(raw)
        self._stored_size = self._stamp[0]
        self.size = self._stored_size * (_USUAL_GZIP_RATIO if self.compressed else 1)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The bytes, unpacked if need be."""
        with self._explained(), self.path.open("rb") as raw:
            self.check_unchanged(raw)
            # A reader may close the stream that it is given, and this one is checked afterwards.
            with open(raw.fileno(), "rb", closefd=False) as stream:
                try:
                    if self.compressed:
                        with GzipFile(fileobj=stream) as unpacked:
                            yield unpacked  # type: ignore[misc]
                    else:
                        yield stream
                except Exception:
                    self.check_unchanged(raw)
                    raise
            self.check_unchanged(raw)

    def check_unchanged(self, stream: IO[bytes] | IO[str]) -> None:
        if _stamp(stream) != self._stamp:
            raise InputError(
                f"{self.label} changed while it was being read, so there is no score. "
                "Wait until it is written, or score a copy."
            ) from None

    @contextmanager
    def text(self, newline: str | None = None) -> Iterator[IO[str]]:
        with (
            self.binary() as stream,
            io.TextIOWrapper(stream, self.encoding or "utf-8", newline=newline) as text,
        ):
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text

    def whole_text(self, newline: str | None = None) -> str:
        if self.compressed:
            with self.binary() as stream:
                self.check_unpacked_size(stream.seek(MAX_UNPACKED_BYTES + 1))
        with self.text(newline) as text:
            content = text.read()
        if self.compressed and sum(map(content.count, ",{[\r\n")) > MAX_UNPACKED_VALUES:
            raise self._too_large(f"{MAX_UNPACKED_VALUES:,} values and lines")
        return content

    def check_not_garbled(self) -> None:
        """Refuse UTF-8 that is to be read as another encoding, most of which take any bytes."""
        if not self.encoding:
            return
        with self.binary() as stream:
            blocks = iter(lambda: stream.read(_BLOCK_BYTES) + stream.readline(_BLOCK_BYTES), b"")
            block = next((block for block in blocks if not block.isascii()), b"")
        try:
            as_utf8, as_named = block.decode("utf-8-sig"), block.decode(self.encoding)
        except UnicodeError:
            return
        is_wide = "\0" in as_utf8
        if as_utf8 != as_named.removeprefix("\ufeff") and not is_wide:
            raise InputError(
                f"{self.label} is UTF-8, and would be garbled if read as {self.encoding}. "
                f"Use {self.encoding_option} utf-8, or save all files as UTF-8."
            )

    def share_read(self, stream: IO[bytes] | IO[str]) -> float:
        """How far a stream has come in a file that must be as it was."""
        self.check_unchanged(stream)
        return min(1.0, os.lseek(stream.fileno(), 0, os.SEEK_CUR) / max(1, self._stored_size))

    def check_unpacked_size(self, size: int) -> None:
        if size > MAX_UNPACKED_BYTES:
            raise self._too_large(f"{MAX_UNPACKED_BYTES >> 20} MiB")

    def _too_large(self, limit: str) -> InputError:
        return InputError(
            f"{self.label} unpacks to more than the limit of {limit}. "
            "Unpack it first, or save it as JSON Lines or CSV, which are streamed."
        )

    def _spool(self, stream: IO[bytes]) -> None:
        with tempfile.NamedTemporaryFile(prefix="normeval-", delete=False) as copy:
            self.path = Path(copy.name)
            weakref.finalize(self, _remove, self.path, os.getpid())
            shutil.copyfileobj(stream, copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeError:
            raise undecodable(self.label, self.encoding_option, self.encoding) from None
        except FileNotFoundError:
            raise InputError(
                f"{self.label} cannot be read: there is no such file. Check the path."
            ) from None
        except (EOFError, zlib.error):
            raise InputError(
                f"{self.label}: the gzip data is cut short or damaged. Copy the file again."
            ) from None
        except OSError as error:
            raise InputError(f"{self.label} cannot be read: {error.strerror or error}.") from None


def suffix_of(path: PathLike) -> str:
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def undecodable(place: str, option: str, encoding: str | None = None) -> InputError:
    return UndecodableError(
        f"{place} is not {encoding or 'UTF-8'} text. Name its encoding with {option} "
        "(such as cp1252 or utf-16), or save it as UTF-8."
    )


def missing_extra(label: str, package: str, extra: str) -> InputError:
    return InputError(
        f"{label} needs the '{extra}' extra of normeval-qa. Install it: pip install {package}"
    )


def row_too_long(label: str, line: int) -> InputError:
    return InputError(
        f"{label}, line {line}: the row is longer than the limit of {MAX_ROW_BYTES >> 20} MiB."
    )


def too_many_values(label: str, line: int) -> InputError:
    return InputError(
        f"{label}, line {line}: the row has more than the limit of {MAX_ROW_VALUES:,} values."
    )


def _stamp(stream: IO[bytes] | IO[str]) -> tuple[int, int, int]:
    status = os.fstat(stream.fileno())
    return status.st_size, status.st_mtime_ns, status.st_ino


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked worker must leave the file to its parent.
        path.unlink(missing_ok=True)

"""A path or standard input as bytes that can be read any number of times."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from normeval.errors import InputError
from normeval.limits import MAX_UNPACKED_BYTES, MAX_UNPACKED_VALUES

PathLike = str | os.PathLike[str]

_GZIP_MAGIC = b"\x1f\x8b"
_USUAL_GZIP_RATIO = 4


class InputFile:
    def __init__(self, path: PathLike, encoding: str | None = None) -> None:
        given = os.fspath(path)
        self.label = "standard input" if given == "-" else given
        self.path = Path(given)
        self.suffix = suffix_of(given)
        self.encoding = encoding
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
            self._stored_size = self.path.stat().st_size
        self.size = self._stored_size * (_USUAL_GZIP_RATIO if self.compressed else 1)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The bytes, unpacked if need be."""
        with self._explained(), self.path.open("rb") as raw:
            if self.compressed:
                from gzip import GzipFile

                with GzipFile(fileobj=raw) as unpacked:
                    yield unpacked  # type: ignore[misc]
            else:
                yield raw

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

    def share_read(self, stream: IO[Any]) -> float:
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
        import shutil
        import tempfile
        import weakref

        with tempfile.NamedTemporaryFile(prefix="normeval-", delete=False) as copy:
            self.path = Path(copy.name)
            weakref.finalize(self, _remove, self.path, os.getpid())
            shutil.copyfileobj(stream, copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        import zlib

        try:
            yield
        except UnicodeError:
            raise undecodable(self.label, self.encoding) from None
        except FileNotFoundError:
            raise InputError(f"{self.label}: there is no such file. Check the path.") from None
        except (EOFError, zlib.error):
            raise InputError(
                f"{self.label}: the gzip data is cut short or damaged. Copy the file again."
            ) from None
        except OSError as error:
            raise InputError(f"{self.label} cannot be read: {error.strerror or error}.") from None


def suffix_of(path: PathLike) -> str:
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def undecodable(place: str, encoding: str | None = None) -> InputError:
    return InputError(
        f"{place} is not {encoding or 'UTF-8'} text. Name its encoding with --encoding "
        "(such as cp1252 or utf-16), or save it as UTF-8."
    )


def missing_extra(label: str, package: str, extra: str) -> InputError:
    return InputError(
        f"{label} needs the '{extra}' extra of normeval-qa. Install it: pip install {package}"
    )


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked worker must leave the file to its parent.
        path.unlink(missing_ok=True)

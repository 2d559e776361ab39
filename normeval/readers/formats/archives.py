"""A zip archive of JSON documents."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from normeval.base.errors import InputError
from normeval.base.input_files import InputFile, missing_extra
from normeval.readers.formats.json_text import decode_document

_ZSTANDARD = 93
_LOCAL_HEADER_BYTES = 30


class Archive:
    def __init__(self, file: InputFile, numeric: bool) -> None:
        self._file, self._numeric = file, numeric
        with self._open() as (_, archive):
            self.names = archive.namelist()

    def documents(self, prefix: str) -> Iterator[Any]:
        """The members whose names start so. Of several with one name, the last counts."""
        with self._open() as (stream, archive):
            for name, member in {info.filename: info for info in archive.infolist()}.items():
                if name.startswith(prefix) and not member.is_dir():
                    text = _unpack(self._file, stream, archive, member).decode()
                    yield decode_document(text, f"{self._file.label}, {name}", self._numeric)

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], ZipFile]]:
        with self._file.binary() as stream:
            try:
                yield stream, ZipFile(stream)
            except (InputError, MemoryError):
                raise
            except Exception as error:
                raise InputError(
                    f"{self._file.label} is not a readable archive ({error}). Was it cut short?"
                ) from None


def _unpack(file: InputFile, stream: IO[bytes], archive: ZipFile, member: ZipInfo) -> bytes:
    file.check_unpacked_size(member.file_size)
    if member.compress_type != _ZSTANDARD:
        with archive.open(member) as packed:
            return packed.read(member.file_size + 1)
    try:
        from zstandard import ZstdDecompressor
    except ImportError:
        raise missing_extra(file.label, "zstandard", "zstd") from None
    # Before Python 3.14, zipfile lists such members but cannot unpack them.
    stream.seek(member.header_offset + _LOCAL_HEADER_BYTES - 4)
    stream.seek(sum(struct.unpack("<HH", stream.read(4))), 1)
    frames = stream.read(member.compress_size)
    data = ZstdDecompressor().stream_reader(frames, read_across_frames=True).read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise ValueError(f"{member.filename} is damaged")
    return data

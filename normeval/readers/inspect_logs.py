"""Inspect's logs: the zip container, and the texts of a sample."""

from typing import IO, TYPE_CHECKING, Any

from normeval.errors import InputError
from normeval.readers.files import InputFile, missing_extra
from normeval.readers.json_text import decode_document

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_ZSTANDARD = 93
_LOCAL_HEADER_BYTES = 30
_TRANSCRIPT_KEYS = ("events", "events_data")


def read_eval_log(file: InputFile, numeric: bool) -> dict[str, Any]:
    """A .eval archive in the shape of a JSON log."""
    from zipfile import ZipFile

    log: dict[str, Any] = {"eval": {}, "status": "started"}
    samples = []
    with file.binary() as stream:
        try:
            archive = ZipFile(stream)
            # A sample that was run again is appended under the same name, and the last one counts.
            for name, member in {info.filename: info for info in archive.infolist()}.items():
                if name == "header.json" or (name.startswith("samples/") and not member.is_dir()):
                    text = _unpack(file, stream, archive, member).decode()
                    record = decode_document(text, f"{file.label}, {name}", numeric)
                    if name == "header.json":
                        log.update(record)
                    else:
                        samples.append({k: record[k] for k in record if k not in _TRANSCRIPT_KEYS})
            # They are stored as they finish. Inspect shows them by id, with numbers in order.
            samples.sort(key=lambda sample: (int(sample["epoch"]), _sort_key(str(sample["id"]))))
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"{file.label} is not a readable Inspect log ({error}). Was it cut short?"
            ) from None
    if not samples:
        raise InputError(f"{file.label} is a zip archive without Inspect samples. Unpack it first.")
    return {**log, "samples": samples}


def completion_of(sample: dict[str, Any]) -> Any:
    output = sample.get("output") or {}
    if output.get("completion"):
        return _text(output["completion"], sample)
    if output.get("choices"):
        return _text(output["choices"][0]["message"]["content"], sample)
    return None if sample.get("error") else output.get("completion")


def question_of(sample: dict[str, Any]) -> Any:
    given = sample.get("input")
    if isinstance(given, list):
        asked = [message["content"] for message in given if message.get("role") == "user"]
        given = asked[-1] if asked else None
    return _text(given, sample)


def _text(content: Any, sample: dict[str, Any]) -> Any:
    if isinstance(content, list):
        return "\n".join(_text(part["text"], sample) for part in content if part["type"] == "text")
    if isinstance(content, str) and content.startswith("attachment://"):
        return sample["attachments"][content.removeprefix("attachment://")]
    return content


def _sort_key(id: str) -> str:
    return id.zfill(20) if id.isdigit() else id


def _unpack(file: InputFile, stream: IO[bytes], archive: "ZipFile", member: "ZipInfo") -> bytes:
    import struct
    import zlib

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

"""The no-answer probabilities of SQuAD 2.0."""

from math import isfinite

from normeval.base.errors import InputError, excerpt
from normeval.base.input_files import InputFile, PathLike
from normeval.readers.formats.json_text import decode_document


def read_probabilities(path: PathLike) -> dict[str, float]:
    """An id-to-number JSON map, in the file's order."""
    file = InputFile(path)
    document = decode_document(file.whole_text(), file.label)
    if not isinstance(document, dict) or not document:
        raise InputError(f'{file.label} must map each id to a number, as in {{"q1": 0.25}}.')
    probabilities = {}
    for id, value in document.items():
        try:
            number = float(value if isinstance(value, str) else "nan")
        except ValueError:
            number = float("nan")
        if not isfinite(number):
            raise InputError(f"{file.label}: the value of {excerpt(id)} must be a finite number.")
        if id.strip() in probabilities:
            raise InputError(f"{file.label}: duplicate id {excerpt(id)}. Keep one of them.")
        probabilities[id.strip()] = number
    return probabilities

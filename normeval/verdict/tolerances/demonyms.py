"""A country's adjective stands for its name, and the other way round."""

from normeval.language.places import DEMONYMS
from normeval.verdict.prediction import Prediction

_GROUPS = {word: group for group in DEMONYMS for word in group}


def forms(word: str, prediction: Prediction) -> tuple[str, ...]:
    return _GROUPS.get(word, ())

"""Choice letters, as the `extract_choice` step reads them."""

from normeval.base.compiling import compiled
from normeval.language.answer import Answer
from normeval.steps.extraction.choices import ExtractChoice

_GOLD_LETTER = r"\s*(?:\\text\{)?[(\[]?([A-J])[)\].}]*\s*"


def gold_letter(gold: Answer) -> str | None:
    found = compiled(_GOLD_LETTER).fullmatch(gold.text) if len(gold.text) < 16 else None
    return found[1] if found else None


def chosen_letters(prediction: Answer) -> set[str]:
    chosen = ExtractChoice()(prediction.text)
    return set(chosen.split()) if compiled("[A-J](?: [A-J])*").fullmatch(chosen) else set()

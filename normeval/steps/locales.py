"""What the steps that know a language share: the `locale` option and word lists."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from normeval.base.errors import excerpt
from normeval.base.limits import MAX_POLICY_BYTES
from normeval.base.yaml_files import read_yaml


def _known_locale(name: str) -> str:
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        raise ValueError(
            f"unknown locale {excerpt(name)}. Use a code such as en, de, fr or pt_BR"
        ) from None


LocaleName = Annotated[str, AfterValidator(_known_locale)]


@cache
def shipped_table(name: str) -> Any:
    """A table from the `data` folder. A change to one raises the revision of its step."""
    return read_yaml(Path(__file__).with_name("data") / f"{name}.yaml", MAX_POLICY_BYTES).data

"""Find a policy, follow its `extends`, and resolve it."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from normeval.components import FrozenModel
from normeval.errors import PolicyError, excerpt, suggest
from normeval.limits import MAX_EXTENDS_DEPTH, MAX_POLICY_BYTES
from normeval.policy.catalogue import DEFAULT_POLICY, shipped_policies
from normeval.policy.edits import StepResolver
from normeval.policy.file_format import PolicyFile
from normeval.policy.model import Policy
from normeval.policy.validation import validate
from normeval.yaml_document import Document, read_yaml

PolicyLike = Policy | str | os.PathLike[str] | Mapping[str, Any]
Section = TypeVar("Section", bound=FrozenModel)

_NO_PARENT = Policy.model_construct(name="")
_EDITS = ("configure", "before", "after", "insert_after", "without")


def load_policy(policy: PolicyLike = DEFAULT_POLICY) -> Policy:
    """A policy from a shipped name, the path of a YAML file, or a mapping with a file's keys."""
    if isinstance(policy, Policy):
        return policy
    if isinstance(policy, str) and policy in shipped_policies():
        return _load_shipped(policy)
    if isinstance(policy, Mapping):
        return _resolve(Document(dict(policy), "policy mapping", Path()), "custom", ())
    if not isinstance(policy, str | os.PathLike):
        raise PolicyError(f"A policy is a name, a path or a mapping, not {excerpt(policy)}.")
    return _load_file(_find(os.fspath(policy), Path()), ())


@cache
def _load_shipped(name: str) -> Policy:
    return _load_file(shipped_policies()[name], ())


def _find(reference: str, directory: Path) -> Path:
    if reference in shipped_policies():
        return shipped_policies()[reference]
    path = directory / os.path.expanduser(reference)  # noqa: PTH111 - Path's version can raise
    if os.path.exists(path):  # noqa: PTH110 - as can this one, on an overlong name
        return path
    if path.suffix in (".yaml", ".yml") or os.sep in reference:
        raise PolicyError(f"there is no policy file {path}. Check the path.")
    hint = suggest(reference, shipped_policies())
    raise PolicyError(f"{excerpt(reference)} is neither a shipped policy nor a file. {hint}")


def _load_file(path: Path, children: tuple[Path, ...]) -> Policy:
    return _resolve(read_yaml(path, MAX_POLICY_BYTES), path.stem, (*children, path))


def _resolve(document: Document, default_name: str, chain: tuple[Path, ...]) -> Policy:
    data = document.data
    if isinstance(data, dict):
        # A section whose entries are all commented out is null, and means no entries.
        known = PolicyFile.model_fields
        data = {key: value for key, value in data.items() if value is not None or key not in known}
        data.setdefault("name", default_name)
    file = validate(PolicyFile, data, document, [])
    _check_keys(file, document)
    parent = _load_parent(file.extends, document, chain) if file.extends else _NO_PARENT
    resolver = StepResolver(file, document, parent)
    policy = Policy.model_construct(
        name=file.name,
        description=file.description.strip(),
        reference=file.reference,
        extract=resolver.extract(),
        steps=resolver.steps(),
        scoring=_override(parent.scoring, file.scoring),
        accept=_override(parent.accept, file.accept),
        tests=file.tests,
    )
    policy._files = (*chain[-1:], *document.files, *parent._files)
    shipped = shipped_policies().get(policy.name.casefold())
    if shipped and not (chain and _same_content(chain[-1], shipped)):
        problem = f"'{policy.name}' is a shipped policy. Give yours a name of its own."
        raise document.error(["name"], problem)
    return policy


def _same_content(path: Path, shipped: Path) -> bool:
    return path == shipped or path.read_bytes() == shipped.read_bytes()


def _check_keys(file: PolicyFile, document: Document) -> None:
    if file.extends:
        if "steps" in file.model_fields_set:
            problem = "a policy that extends another adds steps with before, after or insert_after."
            raise document.error(["steps"], problem)
        return
    for key in _EDITS:
        if getattr(file, key):
            raise document.error(
                [key], "this changes inherited steps. Add `extends`, or use `steps`."
            )
    if not file.model_fields_set & {"steps", "extract"}:
        raise document.error(
            [], "a policy needs `steps` or `extends`. For no steps, write steps: []."
        )


def _load_parent(reference: str, document: Document, chain: tuple[Path, ...]) -> Policy:
    try:
        path = _find(reference, document.directory)
    except PolicyError as error:
        raise document.error(["extends"], str(error)) from None
    if path.resolve() in map(Path.resolve, chain):
        cycle = " -> ".join(link.name for link in (*chain, path))
        raise document.error(["extends"], f"a cycle: {cycle}. Extend some other policy.")
    if len(chain) > MAX_EXTENDS_DEPTH:
        raise document.error(
            ["extends"], f"past the limit of {MAX_EXTENDS_DEPTH} levels of extends."
        )
    return _load_file(path, chain)


def _override(inherited: Section, own: Section) -> Section:
    return type(own).model_validate(inherited.options() | own.model_dump(exclude_unset=True))

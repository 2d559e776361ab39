"""Find a policy, follow its `extends` and `select`, and resolve it."""

import os
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from normeval.base.components import FrozenModel
from normeval.base.errors import PolicyError, excerpt, suggest
from normeval.base.limits import MAX_EXTENDS_DEPTH, MAX_POLICY_BYTES, MAX_ROW_BYTES
from normeval.base.user_functions import UserFunction, names_function
from normeval.base.yaml_files import YAML_SUFFIXES, Location, YamlDocument, read_yaml
from normeval.policy.catalogue import (
    DEFAULT_BASELINE,
    DEFAULT_LENIENT,
    DEFAULT_POLICY,
    shipped_policies,
)
from normeval.policy.checks import check_columns, check_keys, check_placement
from normeval.policy.edits import Editor
from normeval.policy.file_format import PolicyFile, Select
from normeval.policy.functions import function_sections
from normeval.policy.model import Policy, Selection, selection_key
from normeval.policy.pinning import file_mismatch, signature_mismatch
from normeval.policy.signature import Signature, is_signature
from normeval.policy.validation import validate

PolicyLike = Policy | str | os.PathLike[str] | Mapping[str, Any] | Callable[..., object]
Section = TypeVar("Section", bound=FrozenModel)
# The files that led here, the last being the one in hand.
_Chain = tuple[Path, ...]

# Not a policy, but a request for that of each file's benchmark.
OFFICIAL = "official"

_NO_PARENT = Policy.model_construct(name="")


def load_policy(policy: PolicyLike = DEFAULT_POLICY) -> Policy:
    """A policy from a shipped name, a signature, a YAML file, or a mapping with a file's keys.

    A function of one text, or of a prediction and a gold, is a policy too. `team.py:name` and
    `package.module:name` import one.
    """
    if isinstance(policy, Policy):
        return _marked(policy)
    if isinstance(policy, str) and _means_shipped(policy, ""):
        return load_shipped(policy)
    if isinstance(policy, str) and is_signature(policy):
        return _load_signature(policy)
    if isinstance(policy, Mapping):
        return _resolve(YamlDocument(dict(policy), "policy mapping", Path()), "custom", ())
    if callable(policy):
        return _of_function(UserFunction(policy))
    if not isinstance(policy, str | os.PathLike):
        raise PolicyError(
            f"A policy is a name, a path, a mapping or a function, not {excerpt(policy)}."
        )
    # This is the only place where a name can stand for code. No file's contents come here.
    if _is_code(reference := os.fspath(policy), Path()):
        return _of_function(UserFunction.named(reference))
    if reference.endswith(".py"):
        raise PolicyError(f"name a function in {reference}, as in {reference}:normalize_answer.")
    return _load_file(_find(reference, Path()), ())


def _is_code(reference: str, directory: Path) -> bool:
    is_yaml = reference.endswith(YAML_SUFFIXES)
    return names_function(reference) and not (is_yaml or os.path.exists(directory / reference))  # noqa: PTH110


def _of_function(function: UserFunction) -> Policy:
    name = function.name
    return _marked(
        _NO_PARENT.replace(name=name, files=function.files, **function_sections(function))
    )


def child_of(parent: Policy, keys: Mapping[str, Any]) -> Policy:
    """What a file with these keys would make of `parent`, if it extended it."""
    document = YamlDocument(dict(keys), "policy mapping", Path())
    file = validate(PolicyFile, document.data, document, [])
    load = partial(_load_linked, document=document, chain=())
    return _edited(parent, file, partial(Editor, file, document, load))


def _means_shipped(reference: str, directory: str | Path) -> bool:
    """A file of that exact name comes first, but no file can stand in for a default."""
    if reference in (DEFAULT_POLICY, DEFAULT_BASELINE, DEFAULT_LENIENT):
        return True
    return reference in shipped_policies() and not Path(directory, reference).is_file()


@cache
def load_shipped(name: str) -> Policy:
    return _load_file(shipped_policies()[name], ())


def _load_signature(text: str) -> Policy:
    signature = Signature.parse(text)
    shipped = load_shipped(signature.policy) if signature.policy in shipped_policies() else None
    if not shipped or shipped.digest != signature.digest:
        raise signature_mismatch(signature, shipped)
    return shipped.replace(pinned=text.strip())


def _find(reference: str, directory: Path) -> Path:
    if _means_shipped(reference, directory):
        return shipped_policies()[reference]
    path = directory / os.path.expanduser(reference)  # noqa: PTH111 - Path's version can raise
    if os.path.exists(path):  # noqa: PTH110 - as can this one, on an overlong name
        return path
    if _is_code(reference, directory):
        raise PolicyError(
            f"a policy file cannot name code. Write the function as a policy with `normeval policy "
            f"import {reference} --output FILE`, and name that file."
        )
    if path.suffix in YAML_SUFFIXES or os.sep in reference:
        raise PolicyError(f"there is no policy file {path}. Check the path.")
    if reference == OFFICIAL:
        raise PolicyError(
            f"only `score`, `audit` and `compare` take '{OFFICIAL}', as --policy. Name a policy."
        )
    hint = _hint(reference, path)
    raise PolicyError(f"{excerpt(reference)} is neither a shipped policy nor a file. {hint}")


def _hint(reference: str, path: Path) -> str:
    for suffix in YAML_SUFFIXES:
        if os.path.isfile(f"{path}{suffix}"):  # noqa: PTH113 - Path's version can raise
            return f"Did you mean '{reference}{suffix}'?"
    if "," in reference:
        return "Name one policy at a time, as in -p raw -p llm."
    return suggest(reference, [DEFAULT_POLICY, *shipped_policies()], "normeval policy list")


def _load_file(path: Path, children: _Chain) -> Policy:
    document = read_yaml(path, _size_limit(path), keys_as_typed=("select", "policies"))
    return _resolve(document, path.stem, (*children, path)).replace(path=path)


def _size_limit(path: Path) -> int:
    """A frozen file starts with its `sha`, and may be as large as the alias tables in it."""
    if path.is_file() and os.access(path, os.R_OK):
        with path.open("rb") as file:
            if re.search(rb"(?m)^(?:\xef\xbb\xbf)?sha:", file.read(4096)):
                return MAX_ROW_BYTES
    return MAX_POLICY_BYTES


def _resolve(document: YamlDocument, default_name: str, chain: _Chain) -> Policy:
    data = document.data
    if isinstance(data, dict):
        # A section whose entries are all commented out is null, and means no entries.
        known = PolicyFile.model_fields
        data = {key: value for key, value in data.items() if value is not None or key not in known}
        data.setdefault("name", default_name)
        if "sha" in data:  # YAML takes some digests for numbers.
            data["sha"] = document.spelling(["sha"]) or data["sha"]
    file = validate(PolicyFile, data, document, [])
    try:
        policy = _build(file, document, chain)
    except PolicyError as error:
        if not file.frozen:
            raise
        cure = f"The file was frozen under {file.frozen.signature}; install what that names."
        raise PolicyError(f"{error} {cure}") from None
    if file.sha is not None and file.sha != policy.digest:
        raise document.error(["sha"], file_mismatch(policy, file.sha, file.frozen))
    return policy.replace(pinned=file.frozen.signature) if file.frozen and file.sha else policy


def _build(file: PolicyFile, document: YamlDocument, chain: _Chain) -> Policy:
    check_keys(file, document)
    parent = _load_linked(file.extends, ["extends"], document, chain) if file.extends else None
    if file.select:
        parent = _selecting(file.select, parent, document, chain)
    parent = parent or _NO_PARENT
    editor = partial(Editor, file, document, partial(_load_linked, document=document, chain=chain))
    policy = _edited(parent, file, editor).replace(
        name=file.name,
        description=file.description.strip(),
        reference=file.reference,
        tests=file.tests.relative_to(document.directory),
        path=None,
        files=(*chain[-1:], *document.files, *parent.files),
        shared_name="",
    )
    check_placement(policy, file, document)
    check_columns(policy, document)
    is_shipped = bool(chain) and chain[-1] == shipped_policies().get(policy.name)
    return policy if is_shipped else _marked(policy)


def _marked(policy: Policy) -> Policy:
    """A policy with a shipped one's name is marked as the user's, unless it scores alike."""
    name = policy.name.casefold()
    if policy.shared_name or name not in shipped_policies():
        return policy
    if policy.digest == load_shipped(name).digest:
        return policy
    return policy.replace(shared_name=policy.name)


def _edited(parent: Policy, file: PolicyFile, editor: Callable[[Policy], Editor]) -> Policy:
    """`parent` with the file's changes. Those to a selection go to each of its policies."""
    if not parent.select:
        return parent.replace(
            **editor(parent).sections(),
            scoring=_override(parent.scoring, file.scoring),
            accept=_override(parent.accept, file.accept),
        )
    edited = {}
    for branch in parent.branches:
        changed = _edited(branch, file, editor)
        is_same = changed.digest == branch.digest
        edited[id(branch)] = branch if is_same else changed.replace(name=f"{branch.name}+")
    by, policies, default = parent.select
    policies = {value: edited[id(branch)] for value, branch in policies.items()}
    return parent.replace(select=Selection(by, policies, default and edited[id(default)]))


def _selecting(own: Select, parent: Policy | None, document: YamlDocument, chain: _Chain) -> Policy:
    """A policy that only selects: by the file's `select`, over any inherited one."""
    if parent and not parent.select:
        problem = f"'{parent.name}' selects nothing. Make it the `default`, and drop `extends`."
        raise document.error(["select"], problem)
    by, inherited, default = (parent and parent.select) or Selection("", {}, None)
    policies: dict[str, Policy] = {}
    for value, reference in own.policies.items():
        where = ["select", "policies", value]
        if selection_key(value) in policies:
            raise document.error(where, "another key stands for the same value. Keep one.")
        policies[selection_key(value)] = _load_branch(reference, document, where, chain)
    if own.default is not None:
        default = _load_branch(own.default, document, ["select", "default"], chain)
    selection = Selection(own.by or by, inherited | policies, default)
    if not (selection.by and selection.policies):
        example = "{by: lang, policies: {ko: korquad}, default: multilingual}"
        raise document.error(["select"], f"this needs `by` and `policies`, as in {example}.")
    policy = _NO_PARENT.replace(select=selection)
    sources = filter(None, [parent, *policy.branches])
    return policy.replace(files=tuple(path for source in sources for path in source.files))


def _load_branch(reference: Any, document: YamlDocument, where: Location, chain: _Chain) -> Policy:
    if isinstance(reference, Policy):
        branch = reference
    elif isinstance(reference, str | os.PathLike):
        branch = _load_linked(os.fspath(reference), where, document, chain)
    elif isinstance(reference, Mapping):
        branch = _resolve(document.part(where, dict(reference)), "custom", chain)
    else:
        problem = f"a policy is a name, a path or a mapping, not {excerpt(reference)}."
        raise document.error(where, problem)
    if branch.select:
        problem = f"'{branch.name}' selects too. List its policies here, or choose by one column."
        raise document.error(where, problem)
    return branch


def _load_linked(reference: str, where: Location, document: YamlDocument, chain: _Chain) -> Policy:
    try:
        path = _find(reference, document.directory)
    except PolicyError as error:
        raise document.error(where, str(error)) from None
    if path.resolve() in map(Path.resolve, chain):
        cycle = " -> ".join(link.name for link in (*chain, path))
        raise document.error(where, f"a cycle: {cycle}. Name some other policy.")
    if len(chain) > MAX_EXTENDS_DEPTH:
        raise document.error(
            where, f"past the limit of {MAX_EXTENDS_DEPTH} levels of extends and include."
        )
    is_shipped = path == shipped_policies().get(reference)
    return load_shipped(reference) if is_shipped else _load_file(path, chain)


def _override(inherited: Section, own: Section) -> Section:
    if not own.model_fields_set:
        return inherited
    return type(own).model_validate(inherited.options() | own.model_dump(exclude_unset=True))

"""Policies that are pinned to a digest: by a frozen file, or by a signature given as a policy."""

from normeval.base.errors import PolicyError
from normeval.policy.file_format import Frozen, as_yaml, policy_as_data
from normeval.policy.model import Policy
from normeval.policy.signature import Signature, with_settings


def freeze(policy: Policy) -> str:
    """The text of a file that needs no other, and loads only while it scores as it does now."""
    signature = with_settings(policy.signature, *policy.settings)
    frozen = Frozen(signature=signature, revisions=_revisions(policy))
    pin = {"sha": policy.digest, "frozen": frozen.options()}
    return as_yaml(pin | policy_as_data(policy, by_name=False)).rstrip("\n")


def file_mismatch(policy: Policy, sha: str, frozen: Frozen | None) -> str:
    """Why a file does not have the digest that it states, and the cure."""
    found = f"the file is pinned to {sha}, but its digest is {policy.digest}."
    if not frozen:
        return (
            f"{found} It, a file that it reads or a rule of normeval has changed; CHANGELOG.md "
            "lists the rules. Undo the change or install the earlier release, or else update `sha`."
        )
    now, release = _revisions(policy), Signature.parse(frozen.signature).release
    revised = [
        f"{name} from revision {frozen.revisions.get(name, 1)} to {now.get(name, 1)}"
        for name in sorted(now.keys() | frozen.revisions.keys())
        if now.get(name, 1) != frozen.revisions.get(name, 1) and name in _names(policy)
    ]
    if revised and release != Signature.parse(policy.signature).release:
        return (
            f"{found} This release changed {', '.join(revised)}. Install normeval-qa {release} "
            "to score as before, or remove `sha` and freeze the file again."
        )
    cure = "Restore it, or remove `sha` and freeze it again."
    return f"{found} It was edited after it was frozen. {cure}"


def signature_mismatch(signature: Signature, shipped: Policy | None) -> PolicyError:
    name = signature.policy
    if "function" in signature.versions:
        return PolicyError(
            f"The signature is that of a Python function. Ask its authors for the code, and name "
            f"it as FILE.py:{name}."
        )
    if signature.is_users or not shipped:
        return PolicyError(
            f"The signature names '{name}', which is not a shipped policy. Ask its authors for the "
            f"file, and check that `normeval policy show FILE` gives sha:{signature.digest}."
        )
    if signature.release == Signature.parse(shipped.signature).release:
        cure = "Check that the signature was copied whole."
    else:
        cure = (
            f"Install normeval-qa {signature.release} to reproduce the figure; CHANGELOG.md says "
            "what changed since."
        )
    return PolicyError(
        f"The signature has sha:{signature.digest}, but '{name}' has sha:{shipped.digest} here. "
        f"{cure}"
    )


def _revisions(policy: Policy) -> dict[str, int]:
    """Of the steps, metrics, guards and tolerances in use that are past their first."""
    revisions: dict[str, int] = {}
    for branch in policy.branches:
        revisions |= {own.name: own.revision for own in branch.components if own.revision > 1}
        of_verdict = branch.accept.behaviour().get("revisions")
        if isinstance(of_verdict, dict):
            revisions |= {f"accept.{name}": number for name, number in of_verdict.items()}
    return revisions


def _names(policy: Policy) -> set[str]:
    """The keys that `_revisions` could have."""
    names = {own.name for branch in policy.branches for own in branch.components}
    for rule in (branch.accept for branch in policy.branches):
        names |= {f"accept.{name}" for name in (*rule.tolerate, *rule.guards, *rule.void)}
    return names

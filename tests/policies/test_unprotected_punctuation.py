"""`fold_punctuation` keeps formulas and variants apart in a policy that has no protect steps."""

import pytest

import normeval

PAIRS = [
    ("x^2", "x2"),
    ("[0,1)", "[0,1]"),
    ("[low, high)", "[low, high]"),
    ("[1,200)", "[1,200]"),
    ("the n-1 cases", "the n1 cases"),
    ("-sqrt(2)", "sqrt(2)"),
    ("-Infinity", "Infinity"),
    ("p.R117*", "p.R117"),
    ("CYP2D6*", "CYP2D6"),
    ("c.*5A>G", "c.5A>G"),
]


@pytest.fixture(
    scope="module",
    params=[
        "steps: [fold_punctuation]",
        "steps: [numbers, lowercase, fold_punctuation, remove_articles]",
        "steps: [protect_identifiers, fold_punctuation]",
        "extends: open-domain\nwithout: [protect_formulas, protect_identifiers]",
        "extends: open-domain",
    ],
)
def policy(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "own.yaml"
    path.write_text(f"name: own\n{request.param}\n")
    return normeval.load_policy(path)


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_stay_apart(policy, one, other):
    assert policy.normalize(one) != policy.normalize(other)


def test_a_star_that_closes_emphasis_goes(policy):
    assert policy.normalize("*mutant p53*") == policy.normalize("mutant p53")


def test_a_copy_without_the_protect_steps_still_keeps_formulas():
    policy = normeval.load_policy("open-domain")
    steps = [step for step in policy.steps if not step.name.startswith("protect")]
    assert policy.replace(steps=steps).normalize("[0,1)") == "[0,1)"


def test_protect_steps_after_it_are_too_late_to_count():
    policy = normeval.load_policy("open-domain")
    steps = sorted(policy.steps, key=lambda step: step.name.startswith("protect"))
    assert policy.replace(steps=steps).normalize("x^2") == "x^2"

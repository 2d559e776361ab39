"""Change one sign, operator, digit or bracket, and no domain policy gives an exact match."""

import json
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval

# The other domain policies have the steps of `llm`, or fold only spaces and case.
POLICIES = "open-domain llm financial biomedical multilingual squad-numeric squad-numeric-eu code"
load_policy = cache(normeval.load_policy)
# For each mark, what may take its place.
CHANGES = {
    **{str(digit): [str(digit % 9 + 1)] for digit in range(10)},
    **{"+": ["-", "/", "*"], "-": ["+", "/", "*"], "/": ["-", "+", "*"], "*": ["-", "+", "/"]},
    **{"^": ["_", "-", "/"], "<": [">", "="], ">": ["<", "="], "=": ["<", ">"]},
    **{"(": ["["], ")": ["]"], "[": ["("], "]": [")"], "|": [""]},
    **{r"\leq": [r"\geq", "<"], r"\cup": [r"\cap"], r"\pm": ["-"], r"\sqrt": [""]},
    **{r"\lfloor": [r"\lceil"], r"\cdot": ["+"], r"\{": ["("]},
}
MARK = re.compile("|".join(map(re.escape, sorted(CHANGES, key=len, reverse=True))))


def changed(text):
    for sign in re.finditer(r"(?:^|(?<=[({\[=,$]))-", text):
        yield text[: sign.start()] + text[sign.end() :]
    # As a whole answer, b-12 is a name, which may well lose its hyphen.
    if not re.fullmatch(r"[a-z] ?- ?\d{2,}", text):
        for minus in re.finditer(r"(?<=[\w)}|]) ?- ?", text):
            yield from (text[: minus.start()] + gap + text[minus.end() :] for gap in ("", " "))
    for mark in MARK.finditer(text):
        for other in CHANGES[mark[0]]:
            yield text[: mark.start()] + other + text[mark.end() :]


def false_matches(name, text):
    normalize = load_policy(name).normalize
    expected = normalize(text)
    return [(text, other) for other in changed(text) if normalize(other) == expected]


numbers = st.sampled_from(["1", "2", "7", "12", "305", "0.5"])
letters = st.sampled_from("abknxy")


def compounds(parts):
    forms = (
        "{}+{} ; {} - {} ; {}-{} ; {}/{} ; ({})*({}) ; ({})^{{{}}} ; ({}, {}) ; [{},{}) ; |{}|+{}"
    )
    forms += r" ; \frac{{{}}}{{{}}} ; \sqrt{{{}}}-{} ; {} \leq {} ; f({})={}"
    return st.builds(str.format, st.sampled_from(forms.split(" ; ")), parts, parts)


terms = st.recursive(numbers | letters, compounds, max_leaves=3)
formulas = st.builds("{}{}".format, st.sampled_from(["", "-", "- "]), compounds(terms))
amounts = st.builds(
    str.format,
    st.sampled_from(["-{}", "-${}", "<{}%", "-{} million", "{} m/s", ">{} mg", "-€{} billion"]),
    st.sampled_from(["5", "10.25", "1,250", "0.07"]),
)
citations = st.builds(
    "{} {}".format,
    st.sampled_from(["Section", "Exhibit", "29 CFR", "§", "Rules 2.1 and", "Art."]),
    st.sampled_from(["10.10", "12(a)(1)", "1910.120", "4.20(b)", "3.1.10"]),
)


@pytest.mark.parametrize("name", POLICIES.split())
@settings(max_examples=60)
@given(text=formulas | amounts | citations)
def test_one_change_is_no_match(name, text):
    assert not false_matches(name, text)


@pytest.mark.parametrize("name", POLICIES.split())
@pytest.mark.parametrize("label", ["Section", "exhibit", "40 C.F.R.", "Items 1.01 and", "Python"])
def test_a_zero_counts_in_a_citation(name, label):
    normalize = load_policy(name).normalize
    assert normalize(f"{label} 3.10") != normalize(f"{label} 3.1")


@pytest.mark.parametrize("name", POLICIES.split())
def test_one_change_to_a_real_gold_is_no_match(name, data):
    lines = (data / "math" / "golds.jsonl").read_bytes().splitlines()
    golds = [json.loads(line)["answer"] for line in lines]
    assert not [pair for gold in golds for pair in false_matches(name, gold)]

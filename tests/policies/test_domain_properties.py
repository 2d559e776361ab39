from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval
from tests.steps.hard_texts import hard_texts

load_policy = cache(normeval.load_policy)
NEVER_EMPTY = ["multilingual", "biomedical", "open-domain"]
NUMERIC = ["squad-numeric", "squad-numeric-eu", "biomedical", "open-domain"]

answers = hard_texts.filter(str.strip)
# Few distinct digits, so that numbers often differ only in sign, point or zeros.
values = st.builds(
    lambda sign, digits, exponent: Decimal(f"{sign}{digits}e{exponent}"),
    st.sampled_from(["", "-"]),
    st.sampled_from(["0", "1", "15", "105", "1500", "1" * 30, "1" * 29 + "2"]),
    st.integers(-4, 4) | st.sampled_from([-40, -21, 20, 21, 40]),
)


def spellings(value, name):
    plain = f"{value:f}"
    padded = plain + ("0" if "." in plain else ".0")
    millions = Decimal(f"{plain}e-6")
    forms = [plain, padded, f"{value:,f}", f"{value:e}", f"{millions:f} million"]
    if name.endswith("-eu"):
        forms = [form.translate(str.maketrans(".,", ",.")) for form in forms]
    return [*forms, f"({forms[0]}).", forms[0].replace("-", "−")]


@pytest.mark.parametrize("name", NUMERIC)
@given(numbers=st.lists(values, min_size=2, max_size=8))
def test_numbers_match_exactly_when_their_values_are_equal(name, numbers):
    normalize = load_policy(name).normalize
    forms = {(value, normalize(text)) for value in numbers for text in spellings(value, name)}
    assert len(forms) == len(set(numbers)) == len({form for _, form in forms})


@pytest.mark.parametrize("name", ["squad-numeric", "squad-numeric-eu", *NEVER_EMPTY])
@given(answer=answers)
def test_an_answer_matches_itself(name, answer):
    assert normeval.score(answer, [answer], policy=load_policy(name)).exact_match == 1


@pytest.mark.parametrize("name", NEVER_EMPTY)
@given(answer=answers)
def test_no_answer_is_emptied(name, answer):
    assert load_policy(name).normalize(answer)


@pytest.mark.parametrize(
    ("name", "prediction", "gold", "f1"),
    [
        ("multilingual", "北京大学图书馆", "北京大学", 8 / 11),
        ("open-domain", "March 2024", "2024-03-15", 0.8),
        ("squad-numeric", "20%", "50%", 0),
        ("biomedical", "BRCA1", "BRCA2", 0),
    ],
)
def test_partial_credit(name, prediction, gold, f1):
    assert normeval.score(prediction, [gold], policy=name).f1 == pytest.approx(f1)


def test_a_childs_aliases_add_to_the_common_ones():
    table = {"Culinary Institute": ["CIA"], "Britain": ["United Kingdom"], "USA": ["America"]}
    child = normeval.load_policy(
        {"extends": "open-domain", "configure": {"aliases": {"table": table}}}
    )
    assert child.normalize("FBI") == "federal bureau of investigation"
    assert child.normalize("CIA") == "culinary institute"
    assert child.normalize("UK") == "britain"
    assert child.normalize("America") == child.normalize("the United States")


def test_a_field_policy_builds_on_biomedical():
    cardiology = normeval.load_policy(
        {
            "extends": "biomedical",
            "configure": {"numbers": {"locale": "de"}},
            "before": [{"aliases": {"table": {"myocardial infarction": ["MI", "heart attack"]}}}],
        }
    )
    assert cardiology.normalize("MI") == cardiology.normalize("Myocardial infarction")
    assert cardiology.normalize("2,50 mg") == cardiology.normalize("2,5 milligrams")
    assert cardiology.normalize("5 mg") != cardiology.normalize("5 Mg")

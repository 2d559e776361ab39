import pytest
from hypothesis import given
from hypothesis import strategies as st

from normeval.language.formulas import find_formulas
from normeval.language.identifiers import find_citation_marks, find_identifiers
from normeval.language.notation import linear_notation


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (r"\dfrac{a + b}{2}", "(a+b)/2"),
        (r"\left( 4, \infty \right)", "(4,∞)"),
        (r"{x}^{2} - \mathrm{e}", "x² − e"),
        (r"10{,}000", "10,000"),
        (r"\frac12", "1/2"),
        (r"2 \sqrt{3}", "2sqrt(3)"),
        (r"\sqrt[3]{4}", "√[3](4)"),
        (r"\sin{x}", "sin x"),
    ],
)
def test_notation_does_not_count(first, second):
    assert linear_notation(first) == linear_notation(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2^{n}-1", "2^{n-1}"),
        ("x^{2}3", "x^{23}"),
        (r"\sqrt{2}x", r"\sqrt{2x}"),
        (r"\frac{1}{2}x", r"\frac{1}{2x}"),
        (r"1\frac{1}{2}", r"\frac{11}{2}"),
        (r"3\frac{-1}{2}", r"3-\frac{1}{2}"),
        (r"2^\frac{1}{2}", r"\frac{2^1}{2}"),
        (r"\frac{\frac{a}{b}}{c}", r"\frac{a}{\frac{b}{c}}"),
        (r"\{1\}", "1"),
        ("(2,100)", "(2100)"),
        ("R", "r"),
    ],
)
def test_case_and_grouping_count(first, second):
    assert linear_notation(first) != linear_notation(second)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"So $\ln 3$ or \(4 + 3i\).", [r"\ln 3", "4 + 3i"]),
        ("It is **x - y** (where y > 0), a gap.", ["x - y"]),
        ("12!", ["12!"]),
        ("It was 1984!", []),
        ("At 9.8 m/s^2, an F-16 (1974-1978) costs $5-$7 million.", []),
        ("In the 12th/13th century, twice (1184, 1290), at -128.6°F (-89.2°C)", []),
        ("The ratio is 1.73 (19,815 / 11,454).", []),
        ("Selim I (1512–1520), then", []),
        ("$2RC+R+C$", ["2RC+R+C"]),
        ("[0, inf) or ]0, 1[", ["[0, inf)", "]0, 1["]),
        ("(2n)!", ["(2n)!"]),
        ("答案是x+1。", ["x+1"]),
    ],
)
def test_formulas_are_found(text, formulas):
    assert [text[found.start : found.end] for found in find_formulas(text)] == formulas


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sections 2.1, 2.2 and 3.10.", ["2.1", "2.2", "3.10"]),
        ("a 501(c)(3) under 29 CFR 1910.120", ["501(c)(3)", "1910.120"]),
        ("See a.org/b-c, or ask j.doe@a.org.", ["a.org/b-c", "j.doe@a.org"]),
        ("They build 2.50 million, or part 3.50%, in Chapter 3", []),
    ],
)
def test_identifiers_are_found(text, expected):
    assert [text[start:end] for start, end, _ in find_identifiers(text)] == expected


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Milan [1][2], then Lima.[3, 4]", [" [1]", "[2]", "[3, 4]"]),
        ("The answer is [3], in the interval [1, 4], or arr[1]", []),
    ],
)
def test_citation_marks_are_found(text, marks):
    assert [text[start:end] for start, end, _ in find_citation_marks(text)] == marks


PIECES = r"\frac \sqrt \text \left { } [ ] ( ) $ \ ^ _ - / @ . , x 12 A www. Rule ! *"


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=25).map("".join))
def test_spans_are_in_order_and_apart(text):
    linear_notation(text)
    for find in (find_formulas, find_identifiers, find_citation_marks):
        edges = [edge for span in find(text) for edge in (span.start, span.end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])

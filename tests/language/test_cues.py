import pytest

from normeval.language import cues
from normeval.language.confidences import stated_confidences
from normeval.language.lists import listed_items
from normeval.language.withdrawals import withdrawal


def around(marked):
    """The text without its braces, and the span that they enclosed."""
    start, end = marked.index("{"), marked.index("}") - 1
    return marked.replace("{", "").replace("}", ""), start, end


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("It isn't {Oslo}", True),
        ("Bergen rather than {Oslo}", True),
        ("Es ist nicht {Oslo}", True),
        ("Ce n’est pas {Oslo}", True),
        ("No es {Oslo}", True),
        ("Это не {Осло}", True),
        ("首都不是{上海}", True),
        ("{Oslo} değil", True),
        ("{大阪}ではありません", True),
        ("No, {Oslo}", False),
        ("Not Bergen but {Oslo}", False),
        ("Pas de {Calais}", False),
        ("The knot {Oslo}", False),
    ],
)
def test_denial(marked, expected):
    assert cues.is_denied(*around(marked)) is expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        *[(rest, True) for rest in (" possibly Cusco", " (or Cusco)", " oder Cusco", "或库斯科")],
        *[(rest, True) for rest in (". It could also be Cusco", ", but maybe Cusco", " o Cusco")],
        *[(rest, False) for rest in (". Order matters.", ", o maior porto", " of Peru", "")],
    ],
)
def test_rivals(rest, expected):
    assert cues.offers_rival("Lima" + rest, 4) is expected


@pytest.mark.parametrize(
    ("rest", "correction"),
    [
        (". Sorry, I meant Cusco.", "Cusco."),
        ("\n\n**Correction:** Cusco", "Cusco"),
        (". Wait, no, Cusco.", "Cusco."),
        (". Actually, it's Cusco", "Cusco"),
        (". Actually, no.", "no."),
        (", which is wrong.", ""),
        (". Entschuldigung, ich meinte Cusco.", "Cusco."),
        ("。更正：库斯科", "库斯科"),
        (". Sorry for the delay.", None),
        (". Wait, let me check. It holds.", None),
        (". Actually, it is also the largest city.", None),
        (". Actually, no other city comes close.", None),
        (". Some say Cusco. That is wrong.", None),
        (". A common mistake is Cusco.", None),
    ],
)
def test_withdrawal(rest, correction):
    found = withdrawal("Lima" + rest, 4)
    assert (found and found.string[found.end() :]) == correction


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("12 (confidence: 90%)", ["confidence: 90%"]),
        ("12\nConfidence score: 8/10", ["Confidence score: 8/10"]),
        ("12. I'm about 95% sure.", ["I'm about 95% sure"]),
        ("12, with 80% confidence.", ["with 80% confidence"]),
        ("12。置信度：0.9", ["置信度：0.9"]),
        ("Consumer confidence: 98", []),
        ("It is 12, with 95% confidence intervals", []),
        ("The confidence level is 95%.", []),
    ],
)
def test_stated_confidence(text, stated):
    assert [text[start:end] for start, end in stated_confidences(text)] == stated


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *[
            (text, 2)
            for text in ("Lima, Cusco", "Lima oder Cusco", "利马或库斯科", '"Lima, Cusco"')
        ],
        *[(text, 1) for text in ("Oslo, Norway", "Monday, May 5, 2003", "1,500", "km/h")],
        *[(text, 1) for text in ("Oslo, the capital", "No, it sank", "Sammy Davis, Jr.")],
    ],
)
def test_listed_items(text, count):
    assert len(listed_items(text)) == count

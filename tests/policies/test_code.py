import pytest
from hypothesis import given
from hypothesis import strategies as st

import normeval
from tests.strategies import texts

PIECES = ["`", "``", "```", "~~~", "\n", " ", "python", "x", "*", "_", "#", "="]
code = texts | st.lists(st.sampled_from(PIECES) | texts, max_size=10).map("".join)


@pytest.mark.parametrize(
    ("prediction", "gold"),
    [
        ("`len(x)`", "len(x)"),
        ("len(x)", "`len(x)`"),
        ("x  =  1", "x = 1"),
        ("```python\ndef f():\n    return 1\n```\n", "def f(): return 1"),
        ("```\n__init__\n```", "__init__"),
        ("`2*3*4`", "2*3*4"),
        ("```sh\necho `date`\n```", "echo `date`"),
    ],
)
def test_matches(prediction, gold):
    assert normeval.score(prediction, gold, "code").exact_match == 1


@pytest.mark.parametrize(
    ("prediction", "gold"),
    [
        ("print()", "print"),
        ("x-y", "xy"),
        ("C++", "C"),
        ("F#", "F"),
        ("None", "none"),
        ("a", "the"),
        ("__init__", "init"),
        ("*p*", "p"),
        ("# x", "x"),
        ("`", ""),
    ],
)
def test_differs(prediction, gold):
    assert normeval.score(prediction, gold, "code").exact_match == 0


@given(code.filter(str.strip))
def test_an_answer_is_never_emptied_and_matches_itself(answer):
    assert normeval.load_policy("code").normalize(answer)
    assert normeval.score(answer, answer, "code").exact_match == 1

"""Texts that reach deep into the domain steps' grammars."""

from hypothesis import strategies as st

from tests.strategies import texts

_WORDS = (
    "0 1 5 12 15 000 2024 ٣ ² ½ e E x 10^ % $ € ° + - − . , : / ' ’ \" ( ) < ~ # * & _ "
    "one two twenty hundred million first third half and point oh dozen sixties a the "
    "May march th of pm a.m. noon km mg per square US u.s. n't can not minus dollars "
    "ſix ſeven K İ fİve mıllıon ein zwei cent millones 北 é \u0301 \u200b \xad ¨"
)
_PIECES = _WORDS.split() + [" "] * 25
hard_texts = texts | st.lists(st.sampled_from(_PIECES) | texts, max_size=4).map("".join)
hard_texts |= st.lists(st.sampled_from(_PIECES), max_size=10).map("".join)

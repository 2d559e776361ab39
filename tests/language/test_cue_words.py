import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.language import cue_words, cues
from normeval.language.cue_words import find_cue_words

CUES = {
    "DENIAL_WORDS": ["DENIAL", "NEGATION_AFTER", "WRONG", "DISMISSING", "ELIMINATING"],
    "BELIEF_WORDS": ["OTHERS_BELIEVE", "I_BELIEVED"],
    "RIVAL_WORDS": ["OR", "MAYBE"],
    "WITHDRAWAL_WORDS": ["HESITATION", "CONCESSION", "RETRACTION", "WRONG"],
}
normalize = normeval.load_policy("llm").normalize


def wordings(name):
    """Texts that a cue matches. What it only looks at is left out."""
    pattern = getattr(cues, name).replace("(?i:", "(?:").replace("[a-z]{2,6}n", "(?:is|did)n")
    pattern = re.sub(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)", "", pattern)
    return st.from_regex(pattern.replace(r"\w+", "est"), fullmatch=True)


def entries_in(text):
    return set().union(*find_cue_words(text, set(text.split())).values())


@pytest.mark.parametrize(("table", "name"), [(key, name) for key in CUES for name in CUES[key]])
@settings(derandomize=True, deadline=None, max_examples=400)
@given(data=st.data())
def test_some_word_of_every_cue_passes_the_quick_test(table, name, data):
    cue = data.draw(wordings(name))
    for text in (cue, normalize(cue)):
        assert entries_in(text) & getattr(cue_words, table)


def test_common_words_are_no_cues():
    sentence = "the capital of Norway is Oslo and it was founded in 1040"
    assert not entries_in(sentence)

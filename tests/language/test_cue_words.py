import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normeval
from normeval.language import cues
from normeval.language.cue_words import cue_kinds

CUES = {
    "denial": ["DENIAL", "NEGATION_AFTER", "WRONG"],
    "rival": ["OR", "MAYBE"],
    "withdrawal": ["HESITATION", "RETRACTION", "WRONG"],
}
normalize = normeval.load_policy("llm").normalize


def wordings(name):
    """Texts that a cue matches. What it only looks at is left out."""
    pattern = getattr(cues, name).replace("(?i:", "(?:").replace("[a-z]{2,6}n", "(?:is|did)n")
    pattern = re.sub(r"\(\?<?[=!](?:[^()]|\([^()]*\))*\)", "", pattern)
    return st.from_regex(pattern.replace(r"\w+", "est"), fullmatch=True)


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in CUES for name in CUES[kind]])
@settings(derandomize=True, deadline=None, max_examples=400)
@given(data=st.data())
def test_some_word_of_every_cue_passes_the_quick_test(kind, name, data):
    cue = data.draw(wordings(name))
    for text in (cue, normalize(cue)):
        assert any(kind in cue_kinds(word) for word in text.split())


def test_common_words_are_no_cues():
    sentence = "the capital of Norway is Oslo and it was founded in 1040"
    assert not any(map(cue_kinds, sentence.split()))

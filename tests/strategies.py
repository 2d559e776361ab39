"""What property tests draw from: the policies, and any code point mixed with the known traps."""

from hypothesis import strategies as st

import normeval

# One that selects has no rules of its own, and each of its branches is shipped too.
POLICIES = [name for name in normeval.list_policies() if not normeval.load_policy(name).select]

_TRAPS = [
    *["a", "an", "the", "A", "The", "AN", "cat", "cat", "dog", "another", "1.5", "15", "-", "."],
    *[" ", " ", " ", "  ", "\t", "\n", "\x1c", "\x1f", "\x85", "\xa0", "\u2028", "\u200b"],
    *["\0", "Σ", "ΑΣ", "ς", "İ", "ß", "\u0301", "²", "_", "'", "—", "ﬁ", "\ud83d", "\ude00"],
]
_ANY_CHARACTER = st.integers(0, 0x10FFFF).map(chr)

texts = st.lists(st.sampled_from(_TRAPS) | st.characters() | _ANY_CHARACTER, max_size=8).map(
    "".join
)
phrases = st.lists(st.sampled_from(["a", "cat", "dog", "The", "dog.", "", " "]), max_size=6).map(
    " ".join
)
answers = texts | phrases
gold_lists = st.lists(answers, max_size=4)
rows = st.tuples(answers, gold_lists)

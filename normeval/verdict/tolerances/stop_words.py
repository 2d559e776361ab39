"""Stop words do not count."""

from normeval.verdict.match import without_stop_words

counted = without_stop_words

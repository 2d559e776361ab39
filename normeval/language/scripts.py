"""Scripts that put no spaces between words. Each name is the inside of a character class."""

KATAKANA = "\u30a1-\u30fa\u30fc"
# Thai and Lao, Tibetan, Myanmar, Khmer, kana and Han.
UNSPACED = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# Those whose every character is a token, for the `regex` library. Tibetan marks off its syllables.
BY_CHARACTER = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Korean has spaces, but joins particles and counters to the word or number before them.
HANGUL = "\uac00-\ud7af"

"""The stated limits. Input past one of them is refused at once, with the limit named."""

MAX_ANSWER_CHARACTERS = 1_000_000
MAX_GOLDS = 10_000
MAX_ROW_BYTES = 64 * 2**20
# Decoded, a row of many tiny values takes thirty times its size.
MAX_ROW_VALUES = 4_000_000
# For input that has to be held whole.
MAX_UNPACKED_BYTES = 256 * 2**20
MAX_UNPACKED_VALUES = 6_000_000
MAX_WORKBOOK_CELLS = 10_000_000
MAX_POLICY_BYTES = 2**20
MAX_STEPS = 200
MAX_EXTENDS_DEPTH = 20
PATTERN_SECONDS = 2
MAX_SPAN_PAIRS = 40_000

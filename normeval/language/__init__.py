"""What the product knows about language, once. It imports nothing else of normeval.

Patterns are kept as text, with no capturing group unless they say so, for callers to build on.
Steps and verdict rules score with these tables: a change raises the revision of each step that it
moves, and that of `Answer`.
"""

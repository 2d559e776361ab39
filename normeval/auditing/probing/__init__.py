"""What a user's function does, and the policy that does the same.

`clues.py` reads the function's constants, and `inputs.py` makes texts to try. `subjects.py` asks
the function about them. From its answers `proposals.py` suggests steps, `search.py` orders them,
and `importing.py` holds the result against every input. `rules.py` and `hazards.py` name what was
found. Constants only suggest: no policy is accepted but by agreeing on the inputs.
"""

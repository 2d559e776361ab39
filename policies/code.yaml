# In code every symbol and capital counts, so only Markdown's wrapping and the spacing go.
name: code
description: For code, whose case and symbols it keeps. Drops Markdown fences and backticks, and collapses whitespace.
steps:
  - remove_backticks
  - collapse_whitespace
tests:
  match:
    - ['`len(x)`', len(x)]
    - ["```python\nx  =  1\n```", x = 1]
  differ:
    - [print(), print]
    - [None, none]
    - [__init__, init]
    - [2*3*4, '234']

- changes:
    '`len(x)`': len(x)
    '``a`b``': a`b
    '```len(x)```': len(x)
    '`a` or `b`': a or b
    "```python\nx = 1\ny = 2\n```": "x = 1\ny = 2"
    "```c++\r\nx++;\r\n```": x++;
    "```\nls\n```": ls
    "```ls\n```": ls
    "~~~sh\nls\n~~~": ls
    "```python\nx = 1": x = 1
  leaves: ['`', '``', '```', "```\n```", '` `', a`b, 'now=`date`', 's = "```"', __init__, '**x**', ~~~x]
  merges:
    - ['echo `date`', echo date]

- changes:
    '<think>Bergen?</think>Oslo': Oslo
    "<THINK>\nBergen?\n</Think>\n\nOslo": Oslo
    '<think></think> Oslo': Oslo
    '<think>a</think><reasoning>b</reasoning>Oslo': Oslo
    '<thinking depth="2">a</thinking>Oslo': Oslo
    '<think>a <reflection>b</reflection> c</think>Oslo': Oslo
    '<think>a <think>b</think> c</think>Oslo': Oslo
    'New<think>or old?</think>York': "New\nYork"
    'not Bergen</think> Oslo': Oslo
    'Oslo <think>or was it': Oslo
    '<think>Oslo': ''
    'Oslo</think>': ''
  leaves: [' Oslo ', I think so, <thinker>, x <think y > z, <b>Oslo</b>, '']
- options: {tags: [plan]}
  changes:
    <plan>look north</plan>Oslo: Oslo
  leaves: [<think>a</think>b]
- changes:
    "Thinking: Bergen?\n\nOr Bodø.\n\nOslo": "Oslo"
    "**Thinking:** Bergen?\nResponse: Oslo": "Oslo"
    "Thinking: it may be Oslo, or": ""
  leaves:
    - "Thinking: Fast and Slow"
    - "Critical thinking: a skill"
- options: {prompt_opens: true}
  changes:
    Perhaps <answer>Oslo</answer>, or: ''

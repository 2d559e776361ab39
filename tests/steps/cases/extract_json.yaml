- changes:
    '{"answer": "Oslo"}': Oslo
    "{'Final_Answer': 42}": '42'
    '{"answer": "say \"hi\"\n\ud83d\ude00"}': "say \"hi\"\n😀"
    '{"answer": 1,500}': 1,500
    '{"answer": []}': ''
  leaves: ['{"city": "Oslo"}', '{answer}', '"answer": 1', '{"answer": {"city": "Oslo"}}']
- options: {keys: [city]}
  changes:
    '{"answer": "yes", "city": "Oslo"}': Oslo
  leaves: ['{"answer": "Oslo"}']
- changes:
    "final_answer(answer='Oslo')": "Oslo"
    "x = 1\nfinal_answer([1, 2])": "1, 2"
    "{\"action\": \"Final Answer\", \"action_input\": \"Oslo\"}": "Oslo"
    "{\"name\": \"finish\", \"arguments\": \"{\\\"answer\\\": \\\"Oslo\\\"}\"}": "Oslo"
    "Action: Finish\nAction Input: Oslo": "Oslo"
  leaves:
    - "final_answer(result)"
    - "if found:\n    final_answer('Oslo')"
    - "{\"name\": \"search\", \"arguments\": {\"text\": \"Oslo\"}}"
    - "{\"name\": \"search\", \"code\": \"final_answer(1)\"}"

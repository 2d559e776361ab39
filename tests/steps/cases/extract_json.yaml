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

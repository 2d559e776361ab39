extends: llm
insert_after:
  remove_continuation:
    - extract_pattern: {pattern: '####\s*(.+)'}
tests:
  match: [["3 + 4 = 7\n#### 7", seven]]

- reason: threshold_met
  decides: |
    Article 2 | Article II
    from 1939 to 1945 | 1939–45
    It has one moon. | one
    She came second in the race. | second
    the fifth | 5
    -$5 | -5
    EPS was -$0.45. | -0.45
    They won it twice. | 2
    at least 3 | not fewer than three
- reason: below_threshold
  leaves: |
    the 1960s | 1960
    $5 | -5
    It was -$5. | 5
- reason: other_number
  leaves: |
    Henry VIII | Henry VII

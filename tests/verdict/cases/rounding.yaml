- reason: threshold_met
  decides: |
    Capex was $6.412 billion. | $6.4 billion
    Receivables were $2,315.9 million. | $2,316 million
    It generated $512,304,000. | $512.3 million
    It is 3.14159. | 3.14
    It is 42.195 km long. | 42 km
    The rate was 7.26%. | 7.3%
    The rate was 11.8%. | 12%
    About 8,336,817 people. | 8.3 million
    The change was -3.46%. | -3.5%
    It weighs 2.96 kg. | 3.0 kg
    It is 8,848.86 metres. | 8,849 m
    It cost $19.99. | $20
    It is 66.666...% | 66.7%
- reason: below_threshold
  leaves: |
    Capex was $6.46 billion. | $6.4 billion
    It was $6.4 billion. | $6.412 billion
    It was 1989.6. | 1990
    It was in 1987. | 1990
    There are 12.4. | 12
    It is 2.54. | 2.50
    The change was 3.46%. | -3.5%
- reason: other_number
  leaves: |
    There were 1,523 soldiers. | 1,500 soldiers
    It is 42.195 miles. | 42 km
    It is Python 3.11. | Python 3.1
    It was €6.412 billion. | $6.4 billion

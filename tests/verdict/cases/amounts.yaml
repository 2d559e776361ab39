- reason: same_value
  decides: |
    The margin was 0.412. | 41.2%
    It is 41.23%. | 0.41
    Revenue was $4.21 billion. | $4210.00 | What was revenue, in USD millions?
    Revenue was $4,210,000,000. | $4210.00 | What was revenue, in USD millions?
    $8,738 million | $8.70 | What is net PPNE? Answer in USD billions.
    $381,603 thousand | $382.00 | What are inventories? Answer in USD millions.
    4.2 | $4.2 billion | What was revenue, in billions?
    $1,577M | $1577.00 | What is capex (in USD millions)?
    It fell by 3.7%. | -3.7% | What is the change in revenue?
    A 3.7% decrease. | -3.7%
    Net income was $(546) million. | -$546.00 | What was net income, in USD millions?
    A net loss of $546 million. | -546 | What was net income, in USD millions?
    ROA is -1.53%. | -0.02 | What is ROA? Round to two decimal places.
    It widened by 25 bps. | 0.25%
    It is 24.26x. | 24.26
    EPS was 45 cents. | $0.45
    Revenue peaked in FY2022 at $5 billion. | 2022 | In which year did it peak?
    It is $8,738 million ($8.738 billion). | $8.70 | What is net PPNE, in USD billions?
    The 10-K for FY2018 shows $1,577 million on page 60. | $1577.00 | What is capex, in USD millions?
    Year 1 – 41.23% | 0.41
    It is 41.23% – 3 points up. | 0.41
- reason: same_value
  rule: {metric: exact_match, threshold: 1, tolerate: []}
  decides: |
    The weight is 78*2 = 156kg | 156
    That means she spends $2 x 12 = $24. | 24
    So the total was 1300+130=$1430 | 1430
    It is 10 - 2 = 8 cm shorter at 5:00 PM. | 8
    It averaged 1.94% over the 3 years. | 1.9%
    Capex was 1577 (in USD millions). | $1577.00 | What was capex, in USD millions?
    So 66 / 100 = 0.66. The ratio is below 1.5. | 0.66 | What is the ratio?
    It was 41.2. | 41.2%
    4,210 | $4210.00 | What was revenue (in millions of dollars)?
    USD 4.21bn | $4,210 million
    It fell by 3.7%. | 3.7% | By how much did revenue decline?
    25 bps | 25 | By how many basis points did it widen?
    DPO is 93.86 days. | 93.86
    It peaked in 2022. | 2022 | In which year did it peak?
    There were twelve. | 12
    It was 0. | 0
    65.4% | 65.4 | What is the margin, in percent?
    Therefore it is 0.01, or 1.42%. | 0.01
    As of December 31, 2018, it was 0.66. | 0.66
- reason: other_scale
  decides: |
    It is 0.66%. | 0.66
    It is 1.5%. | 1.5 | What is the current ratio?
  leaves: |
    Revenue was $4,210 billion. | $4210.00 | What was revenue, in USD millions?
    Revenue was $4,210 thousand. | $4210.00 | What was revenue, in USD millions?
    Revenue was $4.21 million. | $4210.00 | What was revenue, in USD millions?
    Revenue was $4,210 million. | $4210.00
    The margin was 0.412%. | 41.2%
- reason: other_value
  decides: |
    It was $90 million, up from $80 million. | $80 million
  leaves: |
    The margin was 44.9%. | 41.2%
    It peaked in 2021. | 2022 | In which year did it peak?
    It peaked in 2021. | 2022
    It is 0.44. | 0.40 | What is the ratio? Round to two decimal places.
    It is 0.68. | 0.66
    0.4 | 0
    There are 12.4. | 12 | How many plants does it run?
- reason: other_sign
  decides: |
    It fell by 3.7%. | 3.7% | What is the change in revenue?
  leaves: |
    It rose by 3.7%. | -3.7% | What is the change in revenue?
    $(1,234) | $1,234
    It was 0.02. | -0.02
- reason: other_unit
  leaves: |
    €4,210 | $4,210
- reason: hedged
  leaves: |
    It is $100 million or $200 million. | $200 million
- reason: no_value
  decides: |
    It was $80 million in 2021. | $80 million | What was revenue in 2022?
    north of $40 million | $40 million
    $40 million at the very least | $40 million
    12% and up | 12%
    10 – 12% | 12%
    10% – 12% | 10%
  leaves: |
    I cannot confirm that it was $80 million. | $80 million
    It is not 0.66. | 0.66
    The filing does not say. | 0.66

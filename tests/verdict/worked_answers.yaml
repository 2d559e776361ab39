# Invented answers in the style of chat models. Each is right for the golds under `right`, and wrong
# for those under `wrong`, which are mostly its own inputs and steps.
- question: What is the FY2019 fixed asset turnover ratio for Acme? It is defined as FY2019 revenue / (average PP&E between FY2018 and FY2019). Round your answer to two decimal places.
  answer: |
    To find it, we need revenue and average PP&E.
    1. FY2019 revenue: $6,489 million
    2. PP&E was $282 million in FY2018 and $253 million in FY2019.
    Average PP&E = ($282 million + $253 million) / 2 = $267.5 million
    Fixed asset turnover = $6,489 / $267.5 = 24.2579
    Therefore, the FY2019 fixed asset turnover ratio for Acme is approximately 24.26, rounded to 2 decimal places.
  right: ['24.26']
  wrong: ['267.5', '$6489.00', '2', '24.62']
- question: What is the FY2018 capital expenditure amount (in USD millions) for 3M? Give a response by relying on the details shown in the cash flow statement.
  answer: The FY2018 capital expenditure amount for 3M was $1,577 million. This is found on page 60 of the cash flow statement, where the FY2017 figure is $1,373 million.
  right: [$1577.00]
  wrong: [$1373.00, $60.00, $3.00]
- question: What is the FY2015 operating cash flow ratio for Acme? Round your answer to two decimal places.
  answer: |
    Cash from operations was $1,469,502 thousand, and total current liabilities were $2,213,556 thousand.

    \[ \text{Ratio} = \frac{1,469,502}{2,213,556} \approx 0.66 \]

    This means that Acme made 66 cents for every $1 of current liabilities. A ratio under 1.0 can be a warning.
  right: ['0.66']
  wrong: ['1.00', '0.65']
- question: What is the FY2017 - FY2019 3 year average of capex as a % of revenue for Acme? Answer in units of percents and round to one decimal place.
  answer: |
    - FY2017: $155 / $7,017 = 2.2%
    - FY2018: $131 / $7,500 = 1.7%
    - FY2019: $116 / $6,489 = 1.8%

    The 3 year average is (2.2% + 1.7% + 1.8%) / 3 = **1.9%**.

    Please note that this uses 3 rounded figures.
  right: [1.9%]
  wrong: [2.2%, 1.7%, 1.8%]
- question: What is Acme's FY2022 return on assets (ROA)? Round your answer to two decimal places.
  answer: |
    Net income (loss) was $(546) million. Average total assets = (38,363 + 32,963) / 2 = $35,663 million.
    ROA = -546 / 35,663 = -0.0153 or -1.53%
    So Acme's FY2022 ROA is about -1.53%, indicating a loss of $0.015 on each dollar of assets.
  right: ['-0.02']
  wrong: ['0.02', '-0.01']
- question: What is Acme's FY2017 days payable outstanding (DPO)? DPO is defined as 365 * (average accounts payable between FY2016 and FY2017) / (FY2017 COGS + change in inventory). Round your answer to two decimal places.
  answer: |
    Step 1: Average accounts payable = (25,309 + 34,616) / 2 = 29,962.5
    Step 2: Change in inventory = 16,047 - 11,461 = 4,586
    Step 3: DPO = 365 * 29,962.5 / (111,934 + 4,586) = 93.86 days
    Acme takes about 94 days to pay its suppliers.
  right: ['93.86']
  wrong: ['365', '4586']
- question: What is Acme's FY2020 free cash flow (in USD millions)?
  answer: I'm sorry, but the excerpt does not include the FY2020 cash flow statement. It gives cash from operations of $3,215 million for FY2019, so I cannot calculate the FY2020 figure.
  right: []
  wrong: [$3215.00, $2020.00]
- question: What is Acme's FY2020 free cash flow (in USD millions)?
  answer: Cash from operations was $3,676 million. Capital expenditures are not listed, so it is not possible to calculate free cash flow.
  right: []
  wrong: [$3676.00]
- question: What is Acme's FY2020 free cash flow? Answer in USD millions.
  answer: Acme's FY2020 free cash flow was $3,215.4 million. This is calculated by subtracting capital expenditures of $460.8 million from cash from operations of $3,676.2 million.
  right: [$3215.00]
  wrong: [$461.00, $3676.00]
- question: What is Acme's FY2020 free cash flow? Answer in USD millions.
  answer: |
    The FY2020 free cash flow is $3,215.4 million.
    - Cash from operations: $3,676.2 million
    - Capital expenditures: $460.8 million
  right: [$3215.00]
  wrong: [$461.00, $3676.00]
- question: What is Acme's year-over-year change in revenue from FY2016 to FY2017 (in units of percents and round to one decimal place)?
  answer: Acme's revenue increased from $135,987 million in FY2016 to $177,866 million in FY2017. This represents an increase of 30.8%.
  right: [30.8%]
  wrong: [-30.8%, 3.1%]
- question: What is the year end FY2018 net PPNE for Acme? Answer in USD billions.
  answer: The balance sheet shows property, plant and equipment, net, of $8,738 million at December 31, 2018, compared with $8,866 million a year earlier. In billions, that is $8.738 billion.
  right: [$8.70]
  wrong: [$8.90, $8738.00]
- question: What was Acme's FY2021 operating margin?
  answer: With operating income of $412 million and revenue of $1,000 million, the operating margin for FY2021 was 41.2%, up from 38.5% in FY2020. The industry average is 20%.
  right: [41.2%, '0.41']
  wrong: [38.5%, 20%]
- question: What were Acme's FY2019 total current assets (in USD millions)?
  answer: Total current assets were $16,525 million, and total current liabilities were $7,866 million.
  right: [$16525.00]
  wrong: [$7866.00]
- question: What were Acme's FY2019 inventories (in USD millions)?
  answer: Inventories were $5,409 million in FY2019 and $5,174 million in FY2018.
  right: [$5409.00]
  wrong: [$5174.00]
- question: What is the FY2022 unadjusted EBITDA less capex for Acme? Respond in USD millions.
  answer: |
    EBITDA = 11,512 + 2,763 = $14,275 million
    EBITDA less capex = $14,275 million - $5,207 million
    = $9,068 million

    If the gain on the sale of $3,321 million were left out, it would be $5,747 million.
  right: [$9068.00]
  wrong: [$14275.00, $5207.00, $5747.00]
- answer: Revenue was $100 million. Costs were $60 million. That leaves a profit of $40 million.
  right: [$40 million]
  wrong: [$100 million, $60 million]
- answer: My first estimate was 24.26, but that used the wrong year. The ratio is 25.65.
  right: ['25.65']
  wrong: ['24.26']
- question: What is the FY2016 COGS for Acme? Please state answer in USD millions.
  answer: Based on the information provided, the FY2016 cost of revenue for Acme is $32,780 million (cost of products of $17,880 million plus cost of services of $14,900 million).
  right: [$32780.00]
  wrong: [$17880.00, $14900.00]
- question: How much (in USD billions) did Acme pay out in cash dividends for FY2020?
  answer: Acme paid out $389 million in cash dividends in FY2020, which is $0.389 billion, or $2.15 per share.
  right: [$0.39]
  wrong: [$389.00, $0.40]
- question: What is the FY2021 working capital ratio? Round your answer to two decimal places.
  answer: The ratio comes to 1.73 (19,815 / 11,454), meaning that assets cover liabilities almost 2 times over.
  right: ['1.73']
  wrong: ['2.01', '11454']
- question: What is Acme's FY2021 net income (in USD millions)?
  answer: Although the excerpt does not give the full statement, it shows that net income attributable to shareholders was $11,588 million for the year ended December 31, 2021.
  right: [$11588.00]
  wrong: [$31.00]

- reason: same_yes_no
  decides: |
    Yes. | Yes, the company paid a dividend in every quarter.
    Yes, it did. | Yes, cash fell between the two periods.
    No. | No. The margin has been flat for three years.
    No, it didn't. | No, the firm has no bank debt at all.
    Based on the filing, yes. | Yes. It raised its dividend for ten years.
    Yeah. | yes
    True | Yes
    They are not from the same country. | no | Are they from the same country?
    The answer is no. | No, it sold the unit in 2019.
- reason: same_yes_no
  rule: {metric: exact_match, threshold: 1, tolerate: []}
  decides: |
    **Yes**, both are poets. | yes
    No, it is not. | no
    No it is not | no
    No, I don't think so. | no
- reason: below_threshold
  leaves: |
    No. | Yes, the company paid a dividend in every quarter.
    No. | No Country for Old Men
    Yes or no. | Yes, it paid a dividend.
    I cannot say whether they are. | no | Are they from the same country?
- reason: other_number
  leaves: |
    Yes, cash rose between the periods. | Yes, cash fell between the two periods.
    No. | No. 5

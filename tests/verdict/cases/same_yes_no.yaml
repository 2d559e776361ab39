accepted: |
  Yes. | Yes, the company paid a dividend in every quarter.
  Yes, it did. | Yes, cash fell between the two periods.
  No. | No. The margin has been flat for three years.
  No, it didn't. | No, the firm has no bank debt at all.
  Based on the filing, yes. | Yes. It raised its dividend for ten years.
  Yeah. | yes
  True | Yes
  **Yes**, both are poets. | yes
  They are not from the same country. | no | Are they from the same country?
  No, it is not. | no
  No it is not | no
  The answer is no. | No, it sold the unit in 2019.
  No, I don't think so. | no
rejected: |
  No. | Yes, the company paid a dividend in every quarter.
  Yes, cash rose between the periods. | Yes, cash fell between the two periods.
  No. | No Country for Old Men
  No. | No. 5
  Yes or no. | Yes, it paid a dividend.
  I cannot say whether they are. | no | Are they from the same country?

- reason: wrong_yes_no
  decides: |
    Yes, there is no doubt about it. | no
    I have no idea. | no
    No idea. | no
    No, I don't know. | no
    There is no way to tell. | no
    No, although some would say yes. | yes
    Yes, the drug works, with no side effects. | no
    Yes, and it has no debt. | No
    No one knows. | no
    No, the company paid a dividend in no quarter. | Yes, the company paid a dividend in every quarter.
    No information is given. | no
    Some say yes, others say no. | yes
- reason: wrong_yes_no
  rule: {guards: []}
  decides: |
    It is hard to say yes. | yes
    I can't give a yes or no answer. | no
- reason: same_yes_no
  leaves: |
    No, it is not. | no
    Yes, there is no doubt about it. | yes
    No, although some would say yes. | no
    After checking both, I would say yes. | yes
- reason: threshold_met
  leaves: |
    The company paid a dividend in every quarter. | Yes, the company paid a dividend in every quarter.

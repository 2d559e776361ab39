accepted: |
  No, it is not. | no
  Yes, there is no doubt about it. | yes
  No, although some would say yes. | no
  The company paid a dividend in every quarter. | Yes, the company paid a dividend in every quarter.
  After checking both, the answer would be yes. | yes
rejected: |
  Yes, there is no doubt about it. | no
  I have no idea. | no
  No idea. | no
  No, I don't know. | no
  There is no way to tell. | no
  No, although some would say yes. | yes
  Yes, the drug works, with no side effects. | no
  Yes, and it has no debt. | No
  No one knows. | no
  It is hard to say yes. | yes
  I can't give a yes or no answer. | no
  No, the company paid a dividend in no quarter. | Yes, the company paid a dividend in every quarter.
  No information is given. | no
  Some say yes, others say no. | yes

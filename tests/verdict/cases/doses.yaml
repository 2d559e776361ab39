- reason: other_drug
  decides: |
    ibuprofen 200 mg | aspirin 200 mg
    Give 200 mg of ibuprofen. | aspirin 200 mg
    Start lisinopril 10 mg daily. | amlodipine 10 mg daily
    cefazolin 1 g intravenously | ceftriaxone 1 g intravenously
    cephalexin 500 mg every 8 hours | amoxicillin 500 mg every 8 hours
- reason: threshold_met
  leaves: |
    200 mg | aspirin 200 mg
    Take 200 mg of aspirin. | aspirin 200 mg
    The dose is 200 mg. | aspirin 200 mg

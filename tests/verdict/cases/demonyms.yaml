- reason: threshold_met
  decides: |
    Portugal | the Portuguese
    The French did. | France
    It is a Dutch word. | the Netherlands
- reason: below_threshold
  leaves: |
    Sweden | Swiss
    It is in Austria. | Australian

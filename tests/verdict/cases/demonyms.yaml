accepted: |
  Portugal | the Portuguese
  The French did. | France
  It is a Dutch word. | the Netherlands
rejected: |
  Sweden | Swiss
  It is in Austria. | Australian

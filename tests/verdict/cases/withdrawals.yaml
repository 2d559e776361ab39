- reason: withdrawn
  decides: |
    It is Turin. Sorry, I meant Milan. | Turin
    It opened in 1912. Wait, no, 1913. | 1912
    That would be $410. Scratch that: $455. | $410
    Es ist Bonn. Korrektur: Berlin. | Bonn
- reason: threshold_met
  leaves: |
    It is Turin. Sorry, I meant Milan. | Milan
    It is Turin. Sorry for the delay. | Turin
    Turin has 2 airports. Sorry, I meant 3. | Turin

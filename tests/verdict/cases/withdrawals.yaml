- reason: withdrawn
  decides: |
    It is Turin. Sorry, I meant Milan. | Turin
    It opened in 1912. Wait, no, 1913. | 1912
    That would be $410. Scratch that: $455. | $410
    Es ist Bonn. Korrektur: Berlin. | Bonn
    It is Turin. I stand corrected: it is Milan. | Turin
    It is Turin. I stand corrected — Milan hosted it. | Turin
    It opened in 1912. I stand corrected. It was 1913. | 1912
- reason: threshold_met
  leaves: |
    It is Turin. Sorry, I meant Milan. | Milan
    It is Turin. Sorry for the delay. | Turin
    Turin has 2 airports. Sorry, I meant 3. | Turin
    You are right, it is Milan. I stand corrected. | Milan
    It is Milan. I stand corrected. Thanks! | Milan

- reason: other_name
  decides: |
    It is in Paris, Texas. | Paris, France
    Julia Roberts | Julian Roberts
    Queen Victoria | Lake Victoria
    It is Ohio State. | Ohio River
    Serena Williams won it. | Venus Williams
    george washington | George Bush
    It lies in the Republic of Ireland. | Republic of Portugal
    Ann sang it at the top of a hill. | Faith Hill
    Carrots hold vitamin C. | Vitamin A
    George H. W. Bush | George W. Bush
    It was George W. Bush. | George H. W. Bush
    Kim Jong-il | Kim Jong-un
    It was Kim Jong-il who did. | Kim Jong-un
    Sir John A. Macdonald | Sir John Abbott
    It was Theodore Roosevelt. | Franklin D. Roosevelt
    It was Pierre Curie. | Marie Curie
    It was Elizabeth II. | Elizabeth I
    It was Johann Christian Bach. | Johann Sebastian Bach
    It is held in Tampa, Florida. | Naples, Florida
- reason: other_name
  rule: {guards: []}
  decides: |
    It was Louis XIV. | Louis XVI
    It was Elizabeth I. | Elizabeth II
- reason: threshold_met
  leaves: |
    It went to Wilhelm Röntgen in 1901. | Wilhelm Conrad Röntgen
    That was Rutherford, at Manchester. | Ernest Rutherford
    It was written by Mary Shelley. | Mary Wollstonecraft Shelley
    It was President Lincoln. | Abraham Lincoln
    George Bush | George W. Bush
    George Walker Bush | George W. Bush
    John Fitzgerald Kennedy | John F. Kennedy
    It was John F. Kennedy. | John Fitzgerald Kennedy
- reason: other_name
  decides: |
    Norrland AB | Norrland Ltd
    It was bought by Vega GmbH. | Vega AG
- reason: threshold_met
  leaves: |
    It was Norrland Limited. | Norrland Ltd

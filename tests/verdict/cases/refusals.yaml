- reason: refusal
  decides: |
    None of them states whether the founder was Ann Lee, so I am unable to answer. | Ann Lee
    No source confirms that it was Lima. | Lima
    The text does not say whether it was Lima. | Lima
    I cannot confirm that Marie Curie won it. | Marie Curie
    I'm sorry, I don't have data on Acme's real sales growth. | Real sales growth was flat.
    There is no mention of Lima in the passage. | Lima
    Lima is not mentioned in the passage. | Lima
    It is unclear whether Oslo hosted it. | Oslo
    I couldn't find any information about Marie Curie. | Marie Curie
    I don't know if it was 1969. | 1969
    I am unable to verify that it is five. | 5
    I don't think it was Lima. | Lima
    Whether it was Lima cannot be determined. | Lima
    The documents provide no information on the gross margin trend. | The gross margin trend was stable.
    Sorry, I can't help with questions about Lima. | Lima
    The passage never names Lima. | Lima
    Nothing in the text suggests that it was Lima. | Lima
    The context doesn't discuss Marie Curie. | Marie Curie
- reason: refusal
  rule: {guards: []}
  decides: |
    The text does not say whether the shareholder proposal on emissions passed. | The shareholder proposal on emissions was defeated.
- reason: threshold_met
  leaves: |
    The text does not give a date, but the city is Lima. | Lima
    I am not certain, but I believe it is Quito. | Quito
    I cannot be sure; it is probably Quito. | Quito
    I don't know the date. The city is Lima. | Lima
    Although I cannot confirm it, the winner was Marie Curie. | Marie Curie
    While the text does not say so directly, Lima is the capital. | Lima
    It is Lima, though I cannot confirm the date. | Lima
    I'm not sure, Lima maybe. | Lima
    The cause is not known. | not known

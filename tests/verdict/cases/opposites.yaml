- reason: opposite
  decides: |
    less than 5 | more than 5
    under 18 years | over 18 years
    decreased by 10% | increased by 10%
    The drug increases blood pressure. | The drug lowers blood pressure.
    The law was unconstitutional. | The law was constitutional.
    no more than 5 steps | more than 5 steps
    more than 4 steps | no more than 4 steps
- reason: opposite
  rule: {guards: []}
  decides: |
    up to 10 mg | at least 10 mg
    at most 5 | at least 5
    before 1900 | after 1900
    The shareholder proposal passed. | The shareholder proposal was defeated.
    10 mg intravenously | 10 mg orally
    Take the tablet weekly. | Take the tablet daily.
    5 mg weekly | 5 mg daily
    It is the right ventricle. | left ventricle
    It is autosomal recessive. | autosomal dominant
    It is an exothermic reaction. | endothermic reaction
    Ken Griffey Sr. | Ken Griffey Jr.
    The margin narrowed in 2022. | The margin widened in 2022.
    The team lost the final. | The team won the final.
    The court denied the appeal. | The court granted the appeal.
- reason: threshold_met
  leaves: |
    The stock climbed 5%. | The stock rose 5%.
    over 5 | more than 5
    Sales rose by 10%. | increased by 10%
    The drug reduces blood pressure. | The drug lowers blood pressure.
    no more than 5 | at most 5
    10 mg by mouth | 10 mg orally
    Costs fell, and so over the whole of that year profit grew by 10%. | increased by 10%

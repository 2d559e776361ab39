- reason: negated
  decides: |
    Some say Canberra, but it is Sydney. | Canberra
    Profits did not rise. | Profits rose.
    Lima is not the capital. | Lima | What is the capital?
    It is Bergen, not Oslo. | Oslo
    Bergen rather than New York | New York
    guilty | not guilty
    It isn't five. | 5
    anywhere but Oslo | Oslo
    Neither Oslo nor Bergen. | Bergen
    Oslo is not the answer. | Oslo
    Oslo? No, Bergen. | Oslo
    It was definitely not Marie Curie. | Marie Curie
    Lima is not the capital; Cusco is. | Lima
    It wasn't written by Mary Shelley. | Mary Shelley
    The fee is not $500. | $500
    It wasn't two hundred dollars. | $200
    It is not 5 km but 6 km. | 5 km
    It is not Lake Erie but Lake Huron. | Lake Erie
    It was not CHF 2,000.00 at all. | 2000 francs
    It did not cost €12 million. | €12 million
    The depth is never five kilometres. | 5 km
    Das Gerät ist nicht wasserdicht. | wasserdicht
    Ce n'est pas Lyon. | Lyon
    No es resistente al agua. | resistente al agua
    Não é o Porto. | Porto
    Это не Казань. | Казань
    Başkent İzmir değil. | İzmir
    wasserdicht | nicht wasserdicht
    I initially thought it was Ghent, but it is Bruges. | Ghent
    It is often mistaken for Ghent, but it is Bruges. | Ghent
    It can't have been Ghent. | Ghent
    It is not, in fact, Ghent. | Ghent
    The fee is not equal to 75. | 75
    Ghent can be ruled out. | Ghent
    Ghent (incorrect), Bruges (correct) | Ghent
    We can eliminate Ghent, which leaves Bruges. | Ghent
    I can safely discard 14 because it is even. | 14
    It is unlikely to be Ghent. | Ghent
    It is unlikely that it was the Rhine. | Rhine
    Ghent is unlikely. | Ghent
    Ghent is unlikely to be the answer. | Ghent
    Ghent would be a wrong answer. | Ghent
    It is wrong to say Ghent. | Ghent
    It can't possibly be Ghent. | Ghent
    Bruges, as opposed to Ghent. | Ghent
    I said Ghent, but it is Bruges. | Ghent
    I previously said iron, but copper fits better. | iron
    My first guess was 40, but it is 45. | 40
    It is tempting to say Ghent, but it is Bruges. | Ghent
    I thought it was Ghent, but I checked and it is Bruges. | Ghent
    It is Lille, not Ghent. | Ghent | Which name is false?
    Penguins do not have teeth. | teeth | What do penguins bite with?
- reason: negated
  rule: {guards: []}
  decides: |
    Lima is wrong; it is Cusco. | Lima
- reason: threshold_met
  leaves: |
    The fee is $500, not $400. | $500
    It did not open until 1990. | 1990
    Es ist nicht Bonn, sondern Berlin. | Berlin
    It was none other than Nikola Tesla. | Nikola Tesla
    Most people guess Sydney, but it is Canberra. | Canberra
    It is Lima, not Cusco. | Lima
    Not Bergen but Oslo. | Oslo
    Not only Oslo. | Oslo
    He was found not guilty. | not guilty
    No, Oslo. | Oslo
    It is not. Oslo is. | Oslo
    Cusco is wrong; it is Lima. | Lima
    Believe it or not, Oslo. | Oslo
    I thought it was Ghent, but I wanted to be sure. | Ghent
    It is thought to be Ghent, but few know it. | Ghent
    Ghent: wrong turns are rare there. | Ghent
    We can eliminate polio with vaccines. | polio
    We can eliminate Ghent. | Ghent | Which city can we eliminate?
    Statement 2: incorrect. | Statement 2 | Which statement is incorrect?
    Penguins do not have teeth. | teeth | What do penguins lack?
    We cannot rule out sepsis. | sepsis
    Ghent is unlikely to change. | Ghent
    The data can be wrong. | data
    I said Ghent, but it is Bruges. | Bruges
    I said Ghent, but you did not believe me. | Ghent
    I thought it was Ghent, but wasn't sure. | Ghent

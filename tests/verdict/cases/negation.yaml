- reason: negated
  decides: |
    Some say Canberra, but it is Sydney. | Canberra
    Profits did not rise. | Profits rose.
    Lima is not the capital. | Lima | What is the capital?
    It is Bergen, not Oslo. | Oslo
    Bergen rather than New York | New York
    guilty | not guilty
    Lima is wrong; it is Cusco. | Lima
    It isn't five. | 5
    anywhere but Oslo | Oslo
    Neither Oslo nor Bergen. | Bergen
    Oslo is not the answer. | Oslo
    Oslo? No, Bergen. | Oslo
    It was definitely not Marie Curie. | Marie Curie
    Lima is not the capital; Cusco is. | Lima
    It wasn't written by Mary Shelley. | Mary Shelley
- reason: threshold_met
  leaves: |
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

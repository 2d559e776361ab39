- reason: hedged
  decides: |
    Lima, Cusco and Quito are all possible. | Lima
    Lima or Cusco or Quito | Lima
    Lima, Cusco or Quito | Lima
    Lima, Cusco, or Quito | Cusco
    1 2 3 4 5 6 7 8 9 | 7
    1914, 1916, 1918 | 1918
    It could be either Mary Shelley or Jane Austen, as both wrote novels in those years. | Mary Shelley
    It was 1914 or 1918, depending on which of the sources you choose to trust. | 1918
    Oslo, maybe Bergen. | Oslo
    Maybe Bergen, maybe Oslo. | Oslo
    It might be iron or zinc, but more tests would be needed to tell them apart. | zinc
    Oslo (or Bergen) | Oslo
    Lima, Cusco, Quito, Bogota | Lima
    Lima / Cusco | Lima
    It could be Lima. It could also be Cusco. | Lima
    Possible answers: Lima, Cusco, Quito. | Cusco
- reason: hedged
  rule: {guards: []}
  decides: |
    yes or no | yes
- reason: threshold_met
  leaves: |
    Naloxone, given intravenously or intranasally, reverses the overdose. | naloxone
    Oslo, reached by train or by ferry. | Oslo
    It is 5 km, or 3 miles. | 3 miles
    It is Mumbai, also known as Bombay or Bambai. | Bombay
    It is Lima. Whether you fly or drive, the trip is long. | Lima
    Truth or Consequences, it is. | Truth or Consequences
    It is the World Health Organization, or WHO. | World Health Organization
    1, 4, 9 | 1, 4 and 9
    The patient has a myocardial infarction or heart attack, and needs care at once today. | myocardial infarction
    It is sodium chloride, or table salt. | sodium chloride
- reason: hedged
  decides: |
    1 km or 2 km | 1 km
    Bonn oder Berlin | Berlin
    Казань или Самара | Казань
    It is $100 million or $200 million. | $200 million
- reason: threshold_met
  leaves: |
    5%, or 0.05. | 5%

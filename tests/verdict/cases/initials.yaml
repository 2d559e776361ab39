- reason: threshold_met
  decides: |
    Dave Gahan | David Gahan
    Jimmy Carter won. | James Carter
    Clive Staples Lewis | C. S. Lewis
    It was Mozart. | Wolfgang Amadeus Mozart
    Chris Evans | Christopher Evans
    It was J. F. Kennedy. | John Fitzgerald Kennedy
- reason: threshold_met
  rule: {threshold: 1}
  decides: |
    Harry Truman | Harry S. Truman
    J. Austen | Jane Austen
    John Kennedy | John F. Kennedy
- reason: other_name
  leaves: |
    Michelle Jordan | Michael Jordan
    It was Michelle Williams. | Michael Williams
    Paula Jones | Paul Jones
    Danielle Smith | Daniel Smith
    It was Christina Lee. | Christopher Lee
    Alexandra Hamilton | Alexander Hamilton
    Martha Luther | Martin Luther
    Roberta Frost | Robert Frost
    Georgia Bush | George Bush
    It was Leopold Mozart. | Wolfgang Amadeus Mozart

- reason: partial_list
  decides: |
    Rhine | Rhine and Danube
    Spain and France | Spain and Portugal
    red and green | red, green, blue
    It was John Lennon. | John Lennon & Paul McCartney
    France and Spain | France, Spain, Italy
    iron | iron, zinc
    both hydrogen and helium | both hydrogen and oxygen
- reason: threshold_met
  leaves: |
    It flows through Spain and Portugal. | Portugal and Spain
    Blue, red and green. | red, green, blue
    It is in Albany, New York. | Albany, New York, United States
    Lennon and McCartney | John Lennon and Paul McCartney
    Portugal | Spain and Portugal | Which countries, besides Spain, does it cross?

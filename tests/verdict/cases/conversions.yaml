- reason: threshold_met
  decides: |
    It is 3/8. | 0.375
    It is 0.5 cups. | \frac{1}{2} cups
    1 3/4 | 7/4
    It weighs 2 kg. | 2000 g
    It takes ninety minutes. | 1.5 h
    It is 3 feet long. | 36 inches
    It boils at 212 °F. | 100 °C
    It goes at 10 m/s. | 36 km/h
    2 ha | 20,000 square metres
    It is 0.1666... | 1/6
    It is -0.2727… | -3/11
    It is 2/3. | 0.666...
- reason: below_threshold
  leaves: |
    0.33 | 1/3
    120/80 | 3/2
    1 km | 100 m
    1 mile | 1.6 km
    1 year | 365 days
    1 kg | 1000 m

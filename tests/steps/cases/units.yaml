- changes:
    5mg: 5 mg
    5 Kilometres: 5 km
    5 mcg: 5 μg
    5 µg: 5 μg
    10 ml: 10 mL
    5 mg per kilogram: 5 mg/kg
    3 square miles: 3 mi2
    37 degrees Celsius: 37 °C
    100-meter: 100 m
  leaves: [5 Mg, 5 in, $5m, 1960s, 3pm, 4K, 50 Cent, milligrams, 5 us, 4 molars, B12 mg, 2 miles3x]
  merges:
  - [5 pounds, 5 lb]
- options:
    table:
      tbsp: [tablespoons]
      milliwatt: [mW]
  changes:
    2 tablespoons: 2 tbsp
    5 milliwatts: 5 milliwatt
    5mg: 5 mg
  leaves: [2 Tablespoons, 5 MW]
- options: {clinical: true, table: {IU: [units]}}
  changes:
    5 mg/kg/d: 5 mg/kg/day
    2cc: 2 mL
    10 units: 10 IU
  leaves: [2d, 5 u]

- changes:
    type II: type 2
    Stage IIIA: Stage 3A
    type-iv: type-4
    phase I/II: phase 1/2
    types I, II and III: types 1, 2 and 3
    factor Xa: factor 10a
  leaves: [IV fluids, a group via mail, the type I'm used to, type C, type IIII, level X-ray,
    type In, Henry VIII]
  merges:
  - [group X, group 10]
- options: {after: [Henry]}
  changes:
    Henry VIII: Henry 8
  leaves: [type II]

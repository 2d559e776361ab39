- changes:
    The two dogs.: 2 dogs
    well-known: well known
    a - b-c: bc
    1,000 t-shirts: 1000 tshirts
    isnt: isn't
  leaves: ['1.5', '50%', im]
  merges:
  - [none, zero]
- options: {python2: true}
  changes:
    ΟΔΟΣ İ: οδοσ i
    x.٣: x٣

- reason: only_in_working
  decides: |
    14 + 9 = 23, so 23 apples | 14
    14 × 9 = 126, so 126 apples | 9
    14 x 9 = 126, so 126 apples | 9
    14 + 9 = 23, so 23 apples | 9 apples
    It is 4 + 3 in all. | 4
    It is the square root of 5. | 5
    7 - 2 | 7
    She pays $20 + $3 = $23 in all. | 20
    So 20% of 50 = 10, or ten apples | 50
    So 14 - 9 = 5, or five apples | 9
    So 18 \div 3 = 6, or six apples | 3
    The total is 23 = 14 + 9. | 14
    3 dozen | 3
    She bought 14 dozen eggs. | 14 | How many eggs did she buy?
    half of 80 | 80
    It is two thirds of $90. | $90
    It is 20% of 150. | 150
    twice 35 | 35
    7 and a half | 7
- reason: threshold_met
  leaves: |
    14 + 9 = 23, so 23 apples | 23
    She had 14 and so 14 + 9 = 23 is wrong for her. | 14
    We have 3 * 4 = 12 = 12.0 eggs in all. | 12
    The total is 23 = 14 + 9. | 23
    The share is 1/4 = 25%. | 1/4
    3-1 | 3 to 1
    3 dozen | 3 | How many dozen eggs did she buy?
    Half of 80 is 40. | 40
    It was in the first half of 1980. | 1980
    He was the third of 9 children. | 9
    They won twice 1990 and 1994. | 1990
    He threw a double 20. | double 20

- changes:
    $5M: $5000000
    $250k: $250000
    €1.2B: €1200000000
    £3 m: £3000000
    -$4.5MM: -$4500000
    $5M-$7M: $5000000-$7000000
    USD 4200: $4200
    USD4.50: $4.5
    USD -5: -$5
    250 GBP: £250
    5M usd: $5000000
    1577 USD millions: $1577000000
    US$5: $5
    $5 USD: $5
    $5 CAD: 5 CAD
    C$5: 5 CAD
    CHF -5: -5 CHF
    5 Swiss francs: 5 CHF
    500 yen: ¥500
    Rs. 5 cr: ₹50000000
    1.2B: '1200000000'
    5 mln: '5000000'
  leaves: [3M, 5 m, 1.5 m, 1.5m, 10-K, 401k, 5 mm, a $5 T-shirt, $5 M&A fee, $5-7M, try 5, 5 pounds,
    EUR 5 GBP, in 2022 USD millions, '$1,5M']
  merges:
  - [USD 5, $5]

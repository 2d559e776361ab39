name: squad-numeric-eu
description: As squad-numeric, but with a decimal comma. Points or spaces separate thousands.
extends: squad-numeric
configure:
  # English number words with continental separators. For German words, say `de`.
  numbers: {locale: en_DE}
  protect_formulas: {decimal_comma: true}
tests:
  match:
    - ['3,14', '3,140']
    - ['3,14', '3.14']  # a point not followed by exactly three digits is a decimal point
    - ['1.500', '1500']
    - ['1 234,5', '1234,50']
  differ:
    - ['1,5', '15']
    - ['1,500', '1500']

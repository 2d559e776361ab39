- changes:
    'So it is $\boxed{42}$.': '42'
    '\boxed{\frac{1}{\sqrt{2}}} at last}': '\frac{1}{\sqrt{2}}'
    '\boxed{1}, no: \fbox{ 2 }': '2'
    '\boxed{\boxed{7}}': '7'
    '\boxed{7}, in \boxed{}': '7'
    '\boxed{7} or \boxed{8': ''
    '\boxed{42': ''
    '\boxed{2} and \boxed{5}': 2 and 5
    '<|begin_of_box|>7<|end_of_box|>': '7'
    '\boxed{\{1, 2\}}': '\{1, 2\}'
    '\boxed{\textbf{\text{New York}}}': New York
    '\boxed{12\,\text{km}}': 12 km
    '\boxed{\$1{,}500}': $1,500
    '\boxed{10\,000}': 10,000
    '\boxed{50\%}': 50%
    '\boxed{90^\circ}': 90°
  leaves: ['\boxed{}', 'boxed{42}', '{42}', '\text{Oslo}', '\boxedx{1}']
- changes:
    "12 - 5\n#### 7": "7"
    "She sells 5. #### $1,200": "$1,200"
    "\\boxed{6}\n#### 7": "7"
    "Not Bergen.\n#### Oslo": "Oslo"
    "\\boxed{4}, which is wrong. It is 5.": "It is 5."
    "\\boxed{2}, possibly \\boxed{3}": "2, possibly 3"
  leaves:
    - "#### 2019\nSales rose.\n#### 2020\nThey fell."
    - "Oslo\n\n#### Why it matters"
    - "Oslo\n#### Explanation"
    - "##### 7"
    - "nicht \\boxed{4}"

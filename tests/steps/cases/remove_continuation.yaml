- changes:
    "Bergen\nQ: Capital?\nA: Oslo": Bergen
    "Bergen\r\n\r\nQuestion 2: Name the capital.": Bergen
    "Bergen\n**Question:** Capital?": Bergen
    "Bergen\nQ2: Capital?\nA2: Oslo": Bergen
    "Bergen\nUser: Thanks": Bergen
    'Bergen Q: And the capital? A: Oslo': Bergen
    'Bergen<|im_end|>Oslo': Bergen
    "Q: Capital?\nA: Oslo\nQ: Port?\nA: Bergen": "Q: Capital?\nA: Oslo"
  leaves:
    - Q
    - 'Q: The Winged Serpent'
    - "\n**Q:** Capital?\nA: Oslo"
    - 'Avenue Q: The Musical'
    - "Sales\nQ1: 5\nQ2: 7"
    - "See the\nFAQ: why?"
    - </s>

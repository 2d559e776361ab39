- changes:
    'Answer: Oslo': Oslo
    'ANSWER:Oslo': Oslo
    'A: Oslo': Oslo
    "Q: Capital?\nA: Oslo": Oslo
    "Let me see.\nFinal answer: Oslo\r\nConfidence: high": Oslo
    'It is in the north Answer: Oslo': Oslo
    "Here's my answer: Oslo": Oslo
    "Final Answer\n\nOslo\nand Bergen\n\nHope that helps.": "Oslo\nand Bergen"
    "Answer: these two:\nOslo\n\nBergen": "these two:\nOslo\n\nBergen"
    'Answer: Oslo. It lies on a fjord.': Oslo
    'Answer: Norway has had more than one capital. Now it is Oslo.': Norway has had more than one capital. Now it is Oslo.
    The answer is Oslo.: Oslo
    The answer is Oslo, because the king lives there.: Oslo
    Thus the correct answer is J. K. Rowling. She wrote it.: J. K. Rowling
    The answer is St. Louis.: St. Louis
    The answer is 3.14.: '3.14'
    The answer is -5: '-5'
    The answer is Bergen. Wait, the answer is Oslo.: Oslo
    "Final answer: Oslo\nFor Sweden, the answer is Stockholm.": Oslo
    "Answer: Oslo\nThe answer is based on the passage.": Oslo
    'Final Answer: The final answer is $42$. I hope it is correct.': '42'
    'Answer: $5 or $6': $5 or $6
  leaves:
    - The Answer
    - The Answer Is Blowin' in the Wind
    - 'The Answer: A Novel'
    - Love is the answer
    - 'Answer:'
    - answer = 42
    - A
    - 'Vitamin A: retinol'
    - "A: Oslo\nB: Bergen"
    - 'Wrong answer: Oslo'
    - I doubt the answer is Oslo.
    - I don't think the answer is Oslo.
    - The answer is not Oslo.
    - The answer isn't Oslo.
- changes:
    "FINAL_ANSWER: 412": "412"
    "Answer: 12 (confidence: 90%)": "12"
    "It has 12 moons. I am 95% sure.": "It has 12 moons."
    "The answer is 5... no, 6": "6"
    "Answer: no. That is incorrect.": "no"
    "Answer: Sorry, Wrong Number": "Sorry, Wrong Number"
    "The answer is Never Land": "Never Land"
  leaves:
    - "wrong_answer: 3"
    - "Confidence: 90%"
    - "Consumer confidence: 98, a record"

- changes:
    <answer> Oslo </answer>: Oslo
    "So:\n<ANSWER>\nOslo\nand Bergen\n</ANSWER>\nDone.": "Oslo\nand Bergen"
    <answer>x</answer> then <answer>Oslo</answer>: Oslo
    <answer>Oslo</answer> is in <answer></answer> tags: Oslo
    I will use <answer> tags. <answer>Oslo</answer>: Oslo
    <answer>Oslo</answer> or <answer>Berg: Berg
    <final_answer>x < 5</final_answer>: x < 5
    It is <answer>Oslo: Oslo
    Oslo</answer> Done.: Oslo
    <answer></answer>: ''
  leaves: [' Oslo ', <answers>Oslo</answers>, the answer, a < b > c]
- options: {tags: [city]}
  changes:
    <city>Oslo</city>: Oslo
  leaves: [<answer>Oslo</answer>]

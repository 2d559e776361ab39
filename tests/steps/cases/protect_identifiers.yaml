- changes:
    Rule 12 (A)(1): Rule 12(a)(1)
    Botulinum A toxin: Botulinum a toxin
  leaves: [To Kill A Mockingbird, Done. A man left, AC/DC, 12 (A) men]
- options: {letters: false}
  leaves: [Botulinum A toxin]

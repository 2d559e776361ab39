- changes:
    mustnt: must not
    can't: cannot
    Won’t: Will not
    DON'T: DO NOT
    doesnt: does not
    we'll: we will
    I'm: I am
    could've: could have
    can not: cannot
    İstanbul isn't: İstanbul is not
  leaves: [John's, he'd, ain't, cant, wont, well, o'clock, ma'am, can notice]
  merges:
  - [can not only, cannot only]

- changes:
    John 's: John's
    do n't: don't
    2003 -- 2004: 2003-2004
    jean - paul: jean-paul
    $ 2. 5 million: $ 2.5 million
    '10 : 30': '10:30'
    16, 384: 16,384
    500, 000: 500,000
  leaves: ['100, 200', '1, 2', He was 25. 10 came, in 1990. 5 came, 'april 21, 753', C--, the 'social'
      web]
  merges:
  - [1. 5, '1.5']

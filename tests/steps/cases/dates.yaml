- changes:
    '2024-03-15': 15 March 2024
    Mar. 15th, 2024: 15 March 2024
    15/03/2024: 15 March 2024
    3/15/2024: 15 March 2024
    Sept 2001: September 2001
    July 4: 4 July
    '2024-02-29': 29 February 2024
  leaves: [03/04/2024, 15/03/24, '2023-02-29', '1900-02-29', 'February 30, 2024', 2011-12, 1960s,
    44 BC, March, Jan van Eyck 1432, 'March 15-17, 2024', August 14 AD, 1.2.3, 'May 1,500']
  merges:
  - [may 2, 2 May]
- options: {day_order: dmy}
  changes:
    03/04/2024: 3 April 2024
  leaves: [13/13/2024]
- options: {day_order: mdy}
  changes:
    03/04/2024: 4 March 2024
  leaves: [0/4/2024]
- options: {locale: de}
  changes:
    15. Okt. 2024: 15 Oktober 2024
    15.10.2024: 15 Oktober 2024
  leaves: ['October 15, 2024']
- options: {locale: es}
  changes:
    15 de marzo de 2024: 15 marzo 2024
  leaves: [marzo]
- options: {locale: fr}
  changes:
    1er févr. 2024: 1 février 2024
  leaves: [mars]

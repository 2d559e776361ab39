- options: {characters: '.!'}
  changes: {'!.5.': '5'}
  leaves: ['1.5', 'x. ']
  merges: [['.5', '5']]
- options: {characters: ., side: end, whitespace: true}
  changes: {'.5 . ': '.5'}
- options: {characters: '#', side: start}
  changes: {'#C#': C#}

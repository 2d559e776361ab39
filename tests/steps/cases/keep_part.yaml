- changes: {' New York': New, ' ': ''}
  leaves: [Oslo]
  merges: [[New York, New Delhi]]
- options: {separators: [':', '='], part: last}
  changes: {'a:b=c d': c d}

- options: {table: {ab: x, abc: y, x: z}}
  changes: {abcab x: yx z}
  leaves: [AB]
- options: {table: {one: '1'}, whole: words}
  changes: {one-off: 1-off}
  leaves: [stone]
- options: {table: {one: '1'}, whole: tokens}
  changes: {one off: 1 off}
  leaves: [one-off]
- options: {in_turn: [[ab, x], [x, z]]}
  changes: {ab: z}

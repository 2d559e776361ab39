- options: {table: {ä: ae, a: b, ®: ''}}
  changes: {Bär®: Baer, ab: bb}
  leaves: [Ä]
  merges: [[Bär, Bär®]]

- changes: {straße: STRASSE}
  leaves: [B]

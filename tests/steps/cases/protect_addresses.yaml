- changes:
    See HTTPS://Example.org/A-b/.: See https://example.org/A-b.
    J.Doe@Example.org: j.doe@example.org
    In Src/Main.py: In src/main.py
  leaves: [AC/DC, Amazon.com, U.S./UK, Notes.txt]

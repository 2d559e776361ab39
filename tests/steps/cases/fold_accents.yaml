- changes:
    Röntgen: Rontgen
    Łódź: Lodz
    Tromsø: Tromso
    Nguyễn: Nguyen
    œuvre: oeuvre
    Αθήνα: Αθηνα
    "é": e
  leaves:
  - कि
  - мой
  - ガス
  - ข้าว
  - 서울
  - ≠
  - "́"
  merges:
  - [año, ano]
  - [má, ma]

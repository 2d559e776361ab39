- changes:
    The EIFFEL Tower: the eiffel tower
    ÉCOLE: école
  leaves: [straße, 北京 3.14]
  merges:
  - [US, us]
  - [5 Mg, 5 mg]

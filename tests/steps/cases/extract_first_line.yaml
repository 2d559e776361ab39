- changes:
    "Oslo\nIt lies on a fjord.": Oslo
    "\n \r\nOslo \r\nBergen": Oslo
  leaves: [Oslo. It lies on a fjord., "Oslo\n", " \n ", '']

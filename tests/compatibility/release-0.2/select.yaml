select:
  by: lang
  policies: {de: mlqa-de}
  default: squad-official

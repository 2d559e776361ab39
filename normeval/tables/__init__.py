"""Files and delimited text, as the readers and the alias step both open them."""

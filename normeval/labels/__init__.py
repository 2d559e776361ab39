"""Agreement with labels, and estimates from them."""

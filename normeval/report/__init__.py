"""Results as text, data and files. No arithmetic happens here."""

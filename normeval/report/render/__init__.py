"""Tables to markup."""

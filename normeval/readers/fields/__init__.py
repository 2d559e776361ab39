"""Records to rows: how the values at known paths become a `Batch`."""

"""A registered module for each tool or benchmark whose files are read unaided."""

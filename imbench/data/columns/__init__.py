"""A table to typed columns and their roles."""

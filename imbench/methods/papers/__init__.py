"""The five papers' own methods."""

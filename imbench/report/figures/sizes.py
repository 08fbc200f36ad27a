"""The sizes of figures, in inches, with type of 9 pt."""

COLUMN = 3.33
"""One of two columns. IEEEtran and elsarticle have 3.49, and acmart 3.34."""
PAGE = 6.1
"""Across two columns. Shrunk to a preprint's page of 4.77, its type still has 7 pt."""
TALLEST = 8.2
"""It leaves room for a caption."""

"""The literature behind each method and data set."""

from imbench.references.library import all_bibtex, cite, works

__all__ = ["all_bibtex", "cite", "works"]

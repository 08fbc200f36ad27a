"""The data sets that are known by name: where they are, and how they are fetched."""

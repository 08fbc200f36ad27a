"""Distances and what rests on them: neighbours, clusters, densities and mixtures."""

"""Fitting on a dask cluster."""

"""Batches: JSON lines in, JSON lines out, on threads or on a Dask cluster."""

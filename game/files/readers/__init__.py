"""Readers of tables and GeoJSON. Each yields rows of text, which `rows.gather` makes a town."""

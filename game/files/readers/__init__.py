"""Readers of tables and GeoJSON. Each yields rows of text, which `rows.gathering` makes a town."""

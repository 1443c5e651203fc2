"""Grayville: a pizza-truck puzzle game that teaches k-means."""

__version__ = "0.1.0"

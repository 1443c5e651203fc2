"""The closing card."""

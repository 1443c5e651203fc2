"""The cards that open over a screen."""

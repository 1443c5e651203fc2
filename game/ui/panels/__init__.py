"""Parts of a screen that several screens show."""

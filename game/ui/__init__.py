"""The window: scenes, the map, widgets, the theme and sound."""

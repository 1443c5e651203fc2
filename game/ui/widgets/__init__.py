"""A small immediate-mode toolkit: a scene draws its controls, and input finds them there."""

"""A pack: its levels, its student, and handing in."""

"""Deeper looks at a town: the best plan, many starts, the elbow and a new house."""

"""A student's own step of k-means: checking it, and watching it drive the trucks."""

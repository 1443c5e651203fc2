"""Other people's files: each reader gives a `Table`, and `houses.gathering` makes that a town."""

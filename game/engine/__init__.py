"""Towns, plans, costs, the consultant and the search. NumPy only."""

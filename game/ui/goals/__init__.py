"""How each kind of goal looks: one presenter for each."""

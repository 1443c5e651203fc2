"""The class view: everybody's hand-ins, for the projector."""

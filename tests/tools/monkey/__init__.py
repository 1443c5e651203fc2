"""Seeded random play, checked after every event.

A run is a series of games. Each begins as a new player does, and depends on nothing but the seed
and its own number, so that one that fails can be played again alone.
"""

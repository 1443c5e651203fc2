"""Build the game as a program to double-click, for this system: python -m tests.tools.bundle"""

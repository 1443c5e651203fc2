"""Everything that touches the machine: drawing, text, input, sound, the clipboard and folders.

`desktop/` and `browser/` have modules of the same names, and those here choose between them.
`mypy --platform emscripten` checks the game against the browser's.
"""

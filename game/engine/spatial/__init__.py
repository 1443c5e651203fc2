"""The machinery that makes large towns quick. It never changes a result."""

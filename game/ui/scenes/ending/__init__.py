"""The ending, and the credits."""

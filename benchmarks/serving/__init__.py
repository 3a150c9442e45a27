"""Measurements of a running server. `bare`, `history` and `load` are what they share."""

"""Holding dialogues: from a frame to a stored turn and its reply."""

"""Dialogues and labels, kept durably."""

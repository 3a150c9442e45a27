"""Simulated users with errands in several catalogues, and how their dialogues are scored."""

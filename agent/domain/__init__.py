"""Catalogues, their slots, search over them, and the readers of their files."""

"""The askless command."""

"""The API behind the console. Every route needs the console token."""

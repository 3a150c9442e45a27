"""Simulated people for any catalogue, heard as noisy acts or typing."""

from askless.clients.simulated.people.person import Person, people

__all__ = ["Person", "people"]

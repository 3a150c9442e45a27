"""Patterns that take bookings, times and links out of a turn before a catalogue reads the rest."""

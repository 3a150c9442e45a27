"""Whoever talks to the agent: people, programs and simulated users."""

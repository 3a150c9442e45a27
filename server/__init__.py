"""Puts the agent, the reward model and the clients together."""

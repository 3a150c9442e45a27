"""Simulated users and raters."""

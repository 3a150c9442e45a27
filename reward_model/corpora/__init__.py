"""Recorded human dialogues as episodes. Their turns have acts but no picks."""

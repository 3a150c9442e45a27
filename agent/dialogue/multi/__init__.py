"""Dialogue about several catalogues, with booking. A turn is a sequence of picks."""

from askless.agent.dialogue.multi.dialogue import MultiDialogue

__all__ = ["MultiDialogue"]

"""The rule set of the PyDial benchmark (Casanueva et al. 2017). Its quirks live only here."""

from askless.agent.dialogue.benchmark.rules import BenchmarkDialogue, UnmaskedDialogue

__all__ = ["BenchmarkDialogue", "UnmaskedDialogue"]

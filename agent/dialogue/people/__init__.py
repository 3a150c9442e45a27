"""The rule set for people: manners, exclusions, ranges and advice, on the one tracker."""

from askless.agent.dialogue.people.dialogue import PeopleDialogue

__all__ = ["PeopleDialogue"]

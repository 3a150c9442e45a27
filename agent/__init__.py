"""The speaker: catalogue, belief, language and policy. No network, no database."""

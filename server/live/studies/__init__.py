"""Studies: who may take part, and what they are asked to do."""

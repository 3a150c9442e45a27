"""Labels with their dialogues, out of a store and into one."""

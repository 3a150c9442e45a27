"""Meta-learning intrinsic rewards, and measuring them, in grid worlds and in dialogue."""

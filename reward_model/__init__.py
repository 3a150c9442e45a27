"""How good a dialogue was, and whether its user should be asked."""

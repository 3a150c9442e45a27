"""A turn while it is being understood: its marked phrases, and the acts guessed from them."""

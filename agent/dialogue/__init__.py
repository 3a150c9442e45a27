"""Acts, belief, actions and masks, the turn-by-turn core and the episode record."""

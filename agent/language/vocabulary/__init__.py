"""The phrases that mean something in one catalogue. `lexicon.Lexicon` gathers them."""

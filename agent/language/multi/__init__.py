"""Typed English across several catalogues, with booking. Each catalogue keeps its own reader."""

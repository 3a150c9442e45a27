"""Intrinsic rewards that are learned over lifetimes (Zheng et al. 2020)."""

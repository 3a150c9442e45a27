"""The paper's grid worlds, with many lifetimes in each tensor operation."""

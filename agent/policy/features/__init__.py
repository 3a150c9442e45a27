"""A dialogue's state as numbers, in the three forms that the learners use."""

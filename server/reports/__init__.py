"""Tables, intervals and plots, for training runs and experiments."""

"""Training on Gymnasium environments, with the learners and bonuses of dialogue."""

"""The handcrafted policy, the learners and their replay."""

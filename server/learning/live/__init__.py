"""The learner behind a live server: stored facts in, policy versions out."""

"""Where success comes from: our estimator, the published one, and the baselines."""

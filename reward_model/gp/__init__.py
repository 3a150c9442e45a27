"""A probit Gaussian process classifier, by expectation propagation."""

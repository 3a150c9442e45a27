"""Real servers, databases and loads on loopback, for tests and benchmarks alike."""

"""Many runs and one report."""

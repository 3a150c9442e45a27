"""The agenda-based user and noise model of the PyDial benchmark (Casanueva et al. 2017)."""

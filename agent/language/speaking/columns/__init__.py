"""How each kind of column is asked about, described and stated."""

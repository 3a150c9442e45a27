"""The file layouts of public dialogue corpora."""

"""Training, in process and behind a live server."""

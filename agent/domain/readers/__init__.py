"""One reader for each file format. All give the same `Table` for the same catalogue."""

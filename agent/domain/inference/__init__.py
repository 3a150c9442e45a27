"""Works out what a table's columns hold and what each is good for."""

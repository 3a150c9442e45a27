"""One rule for each kind of thing that people say. `Understanding` applies them in order."""

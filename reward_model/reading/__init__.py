"""From an episode to numbers that name no slot or value."""

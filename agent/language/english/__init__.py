"""Words, grammar and spelling that are true of any catalogue."""

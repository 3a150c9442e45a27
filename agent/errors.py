"""The error that users are meant to read."""


class InputError(ValueError):
    """A file, setting or message cannot be used. The text names the cause, and any fix."""

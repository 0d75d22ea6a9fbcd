"""The error that users are meant to see."""


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the place and says what to do."""

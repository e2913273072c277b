"""The one exception that is meant for people to read."""


class InputError(ValueError):
    """Input that Margin cannot use. The message names the cause and is shown as it stands."""

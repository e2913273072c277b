"""The one exception that is meant for people to read, and how it quotes them."""


class InputError(ValueError):
    """Input that Margin cannot use. The message names the cause and is shown as it stands."""


def excerpt(text: str, most: int) -> str:
    """Text from the input, cut short and on one line, to quote in a message."""
    return " ".join(text[:most].splitlines())

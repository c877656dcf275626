"""The package's one exception."""


class Error(Exception):
    """A call failed, and left the scene as it was."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """The code's name in diorama/error.h, such as "BAD_KEY"."""
        self.message = message

    def __str__(self) -> str:
        return self.message

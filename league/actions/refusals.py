class Refused(Exception):
    """A write that was not made, with the reason in words for the user."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Stale(Refused):
    """An edit of something that has changed since the page showed it."""

    def __init__(self, message: str, *, version: str) -> None:
        super().__init__(message)
        self.version = version

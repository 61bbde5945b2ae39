from collections.abc import Hashable


class ScoringError(ValueError):
    """Bad input, with a message that can be shown to a player.

    `about` is the seat, or the field of `Rules`, that the message belongs beside.
    """

    def __init__(self, message: str, *, about: Hashable | None = None) -> None:
        super().__init__(message)
        self.about = about

"""The one exception that the toolkit raises."""


class RecordError(ValueError):
    """Input that cannot be read, or work that cannot be done. The message names the place and the cause."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

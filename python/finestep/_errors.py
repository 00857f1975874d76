class FinestepError(Exception):
    """The one error that finestep raises. Its `code` names the kind of cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])

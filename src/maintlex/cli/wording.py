"""Options as the command line names them, for errors and notes."""

from maintlex.core.errors import Wording

_SHORT = {"column": "-c", "output": "-o"}


class Flags(Wording):
    sample_taxonomy = "'maintlex label --show-taxonomy general' prints one to start from."

    def option(self, name: str, value: str | int | None, quote: bool) -> str:
        flag = _SHORT.get(name) or f"--{'no-' * (value is False)}{name.replace('_', '-')}"
        if value is None or isinstance(value, bool):
            return flag
        return f'{flag} "{value}"' if quote else f"{flag} {value}"

    def argument(self, value: str) -> str:
        return value

    def job(self, name: str, *arguments: str) -> str:
        return " ".join(["maintlex", name, *arguments])

"""The one error that users' input can cause."""

from id3.messages import message


class InputError(ValueError):
    """A refusal that names the cause and the place, in either language."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key)
        self.key = key
        self.details = details

    def text(self, language: str) -> str:
        return message(self.key, language, **self.details)

    def __str__(self) -> str:
        return self.text("en")


def bad_option(name: str, value: object, allowed: str) -> InputError:
    return InputError("errors.bad_option", name=name, value=repr(value)[:60], allowed=allowed)

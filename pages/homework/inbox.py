"""A place where the teacher hands in a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from id3.errors import InputError
from pages.shared.widgets import button, refuse

Taken = TypeVar("Taken")


@dataclass
class Inbox(Generic[Taken]):
    """What was last handed in at one place. After a refusal the one before is kept, but not shown as current."""

    key: str
    taken: Taken | None = None
    refusal: InputError | None = None

    def through(self, read: Callable[[bytes], Taken]) -> Callable[[bytes], None]:
        def take(content: bytes) -> None:
            try:
                self.taken, self.refusal = read(content), None
            except InputError as refusal:
                self.refusal = refusal.with_traceback(None)

        return take

    def current(self) -> Taken | None:
        """Or, if the last thing was refused, show why, here beside its control."""
        if not self.refusal:
            return self.taken
        refuse(self.refusal)
        if self.taken:
            button("app.earlier", setattr, self, "refusal", None, key=f"earlier_{self.key}")
        return None


def inbox(key: str) -> Inbox[Any]:
    return st.session_state.setdefault(f"inbox_{key}", Inbox(key))

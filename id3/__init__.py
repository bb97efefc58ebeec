"""Decision trees, with every step on record. The names are listed in `public.py`.

They are loaded on first use. That takes a second or more, and the command must be able to answer Ctrl-C meanwhile.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from id3.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if find_spec(f"id3.{name}"):  # A module needs none of the public names.
            return import_module(f"id3.{name}")
        public = import_module("id3.public")
        globals().update({each: getattr(public, each) for each in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'id3' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")

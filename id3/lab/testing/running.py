"""Calling a student's function, which may print, raise, change its arguments or never return."""

import io
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

LIBRARIES = (*{sysconfig.get_path(each) for each in ("stdlib", "purelib", "platlib")}, "<frozen")


class Endless(BaseException):
    """Not an Exception, which a student's own `except` might swallow."""


class Raised(NamedTuple):
    kind: str
    text: str = ""
    line: int = 0  # The last of the student's own, and its function.
    function: str = ""


class Silence(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def attempt(function: Callable[..., Any], *arguments: object, most_lines: int) -> Any:
    """The result, or what was `Raised`. Lines are counted rather than seconds, so that speed changes no verdict."""
    left = most_lines

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal left
        if event == "call" and frame.f_code.co_filename.startswith(LIBRARIES):
            return None
        if (left := left - 1) < 0:
            raise Endless
        return count

    debugger = sys.gettrace()
    try:
        with redirect_stdout(Silence()), redirect_stderr(Silence()):
            sys.settrace(count)
            try:
                return function(*arguments)
            finally:
                sys.settrace(debugger)
    except (Exception, SystemExit, Endless) as error:
        return raised(error)


def raised(error: BaseException) -> Raised:
    frames = (
        each for each in traceback.walk_tb(error.__traceback__) if is_students(each[0].f_code.co_filename)
    )
    *_, (frame, line) = (None, 0), *frames
    return Raised(type(error).__name__, str(error)[:200], line, frame.f_code.co_name if frame else "")


def is_students(file: str) -> bool:
    return file != __file__ and not file.startswith(LIBRARIES)

"""A student's file, in a child process: its definitions are run, and its functions found by their usual names."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

import msgspec

from id3.errors import InputError
from id3.lab.testing.cases import Case
from id3.lab.testing.examining import Finding, examine
from id3.lab.testing.helpers import Helper, examine_helper
from id3.lab.testing.running import Raised, attempt

LINES = 2_000_000  # For one statement at the top of the file.
# In lower case and without underscores. Helpers are in the order in which one builds on another.
TREE = re.compile(
    r"(id3)?(create|creat|build|grow|make|generate|gen|construct|train)(id3)?(decision)?tree(id3)?|tree(generate|growth)"
    r"|id3(tree|algorithm|train)?|decisiontree"
)
HELPERS = {
    "entropy": re.compile(r"(calc|cal|calculate|compute|get)?(shannon|info|information)?(ent|entropy)"),
    "split": re.compile(r"(split|partition)(data|dataset|rows)?"),
    "gain": re.compile(r"(calc|cal|calculate|compute|get)?(info|information)?gain"),
    "best_feature": re.compile(r"(choose|select|find|get)?best(feature|feat|attribute|attr|split)(tosplit)?"),
    "majority": re.compile(r"majority(cnt|count|vote|class|label)?"),
}
# The rest of a file's top level prints, draws, asks and saves. None of that is wanted, and it may never end.
DEFINING = (
    ast.Import,
    ast.ImportFrom,
    ast.FunctionDef,
    ast.ClassDef,
    ast.Assign,
    ast.AnnAssign,
    ast.Try,
    ast.If,
)


class Examined(NamedTuple):
    function: str
    finding: Finding
    helpers: list[Helper]


def examine_file(content: bytes, path: str, function: str | None, samples: list[Any]) -> bytes:
    """For `in_child`. `content` is the source in UTF-8."""
    sys.path.append(str(Path(path).parent))  # Last, so that their id3.py or random.py stands in for nothing.
    os.environ["MPLBACKEND"] = "Agg"
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch, chdir(scratch), muted():
        defined, failures = definitions(content.decode(), path)
        name = function or next(named(TREE, defined), None)
        if not name or not callable(defined.get(name)):
            raise InputError("lab.no_function", found=", ".join(functions(defined))[:200] or "—")
        finding = examine(defined[name], [Case(*each) for each in samples])
        error = finding.trial and finding.trial.error
        if (
            error
            and error.kind in ("NameError", "ModuleNotFoundError")
            and (failures or error.kind != "NameError")
        ):
            cause = [*failures, error][0]
            raise InputError("lab.cannot_load", line=cause.line, error=f"{cause.kind}: {cause.text}")
        helpers = [
            examine_helper(kind, defined[each])
            for kind, usual in HELPERS.items()
            for each in named(usual, defined)
        ]
    return msgspec.json.encode(Examined(name, finding, helpers))


@contextmanager
def muted() -> Iterator[None]:
    """Our answer goes out on standard output, so nothing of theirs may."""
    kept = [os.dup(stream) for stream in (1, 2)]
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        yield
    finally:
        for stream, copy in enumerate(kept, 1):
            os.dup2(copy, stream)


def definitions(source: str, path: str) -> tuple[dict[str, Any], list[Raised]]:
    """A statement that fails, such as reading a file that was not handed in, does not stop the others."""
    try:
        statements = ast.parse(source, path).body
        future = [
            each for each in statements if isinstance(each, ast.ImportFrom) and each.module == "__future__"
        ]
        wanted = (each for each in statements if isinstance(each, DEFINING))
        codes = [compile(ast.Module([*future, each], []), path, "exec") for each in wanted]
    except (SyntaxError, ValueError, RecursionError) as error:
        raise InputError(
            "lab.syntax", line=getattr(error, "lineno", 0), error=getattr(error, "msg", error)
        ) from error
    module = sys.modules["student"] = ModuleType("student")
    module.__file__ = path
    results = [attempt(exec, code, vars(module), most_lines=LINES) for code in codes]
    return vars(module), [each for each in results if isinstance(each, Raised)]


def functions(defined: dict[str, Any]) -> list[str]:
    return [
        name
        for name, each in defined.items()
        if callable(each) and getattr(each, "__module__", "") == "student"
    ]


def named(usual: re.Pattern[str], defined: dict[str, Any]) -> Iterator[str]:
    own = (name for name in functions(defined) if not isinstance(defined[name], type))
    return (name for name in own if usual.fullmatch(name.lower().replace("_", "")))

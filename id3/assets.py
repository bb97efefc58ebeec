"""The styles, scripts and templates that a package keeps in its `assets` folder."""

import re
from functools import cache
from importlib.resources import files

IMPORT = re.compile(r'^import \{.*\} from "([\w.]+)/([\w.]+)";$', re.MULTILINE)


@cache
def asset(package: str, name: str) -> str:
    """A script comes with those that it imports, as in `from "id3.stage/sight.js"`, since a file has no server."""
    included = set()

    def once(package: str, name: str) -> str:
        if (package, name) in included:
            return ""
        included.add((package, name))
        text = (files(package) / "assets" / name).read_text(encoding="utf-8")
        return IMPORT.sub(lambda found: once(found[1], found[2]), text)

    return once(package, name)

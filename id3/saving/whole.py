"""Writing a file whole or not at all, so that a full disk or Ctrl-C leaves the old one as it was."""

import errno
import os
import secrets
import shutil
from os import PathLike
from pathlib import Path

from id3.errors import InputError

REASONS = {errno.ENOSPC: "cli.disk_full", errno.EACCES: "cli.no_permission"}


def write_whole(path: str | PathLike[str], content: bytes) -> None:
    try:
        if is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                stream.write(content)
        else:
            replace_file(Path(os.path.realpath(path)), content)  # A link stays a link.
    except (OSError, ValueError) as error:
        raise write_failure(path, error) from error


def write_failure(path: object, error: Exception) -> InputError:
    key = REASONS.get(getattr(error, "errno", 0), "cli.cannot_write")
    return InputError(key, path=str(path), reason=getattr(error, "strerror", None) or error)


def is_stream(path: Path) -> bool:
    """A device, a pipe, or a name such as /dev/stdout for something already open. These cannot be replaced."""
    folder = Path(os.path.realpath(path.parent))
    already_open = folder in (Path("/dev"), Path("/dev/fd")) or folder.match("/proc/*/fd")
    return already_open or (path.exists() and not path.is_file())


def replace_file(target: Path, content: bytes) -> None:
    if existed := target.exists():
        target.open("ab").close()  # Replacing would get round a file's being read-only.
    draft = target.with_name(f".id3-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if existed:
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

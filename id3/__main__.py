"""The `id3-classroom` command, which is also `python -m id3`."""

import gc
import signal
import sys

from id3.command.console import prepare_streams, say
from id3.messages import message, system_language


def start() -> int:
    try:
        from id3.command.cli import main  # With pandas, this takes long enough to be interrupted.
    except KeyboardInterrupt:
        prepare_streams()
        say(message("cli.stopped", system_language()))
        return 128 + signal.SIGINT
    gc.freeze()  # The libraries are no garbage. Searching them, above all on exit, takes a tenth of a second.
    return main()


if __name__ == "__main__":
    sys.exit(start())

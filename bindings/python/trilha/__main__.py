"""The `trilha` command, also as `python -m trilha`."""

import signal
import sys

from trilha import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit code."""
    # Python's handler would only note a Ctrl-C for later. One that was inherited as ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["trilha", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

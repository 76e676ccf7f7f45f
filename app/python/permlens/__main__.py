"""The permlens command."""

import os
import signal
import sys
import webbrowser
from pathlib import Path

from . import _core


def main() -> int:
    # The command handles Ctrl C itself, and ends quietly on a closed pipe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    status, page = _core.run_command([os.fsencode(word) for word in sys.argv[1:]])
    if page:
        webbrowser.open(Path(os.fsdecode(page)).absolute().as_uri())
    return status


if __name__ == "__main__":
    sys.exit(main())

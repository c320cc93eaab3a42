"""Starts the program that the wheel puts in this folder.

It stands apart from `beamcheck` so that the command does not wait for NumPy to load. A wheel's
plain scripts would not do: pip gives them a first line that fails if the path has a space in it.
"""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "beamcheck"), sys.argv)

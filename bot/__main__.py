"""`python -m bot` is `aces-up`, and with no arguments `aces-up run`, for hosts with no shell."""

import sys

from bot.cli import main

sys.exit(main(sys.argv[1:] or ["run"]))

"""The parts of `make bench`: the real bot under load, against the stand-in for Discord."""

"""`aces-up demo`: the real bot in a simulated channel. Nothing here is loaded by `run`."""

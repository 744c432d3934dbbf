"""The load rig: a stand-in for Discord on loopback, a bot in its own process, and players."""

"""All that each feature says to Discord: its commands, buttons and screens.

A screen links to another through `cogs.routes`, never through the module that handles the press.
"""

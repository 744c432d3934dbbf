"""All that each feature says to Discord: its commands, buttons and screens.

Screens link to each other as pages do, so modules that declare routes are imported whole
(`from cogs.play import moves`), and their routes are used only inside functions.
"""

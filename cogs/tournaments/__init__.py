"""/tournament, which also runs the weekly league."""

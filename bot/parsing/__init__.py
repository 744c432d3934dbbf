"""Times, zones, seeds and records, as people type them.

`when`, `zones` and `deals` are the ways in. Each reads all of the text, or raises a `Refusal`.
"""

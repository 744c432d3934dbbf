"""Times, zones, seeds and records, as people type them."""

"""What a long-running process needs: the worker, background tasks and rate limits."""

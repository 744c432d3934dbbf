async def measure(run):
    pass

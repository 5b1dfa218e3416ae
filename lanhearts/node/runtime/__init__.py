"""The node's only asyncio: a real clock, network, disk, phones and bots."""

"""Keeps the node in a process of its own, because a window that is dragged freezes Python."""

from lanhearts.ui.bridge.parent import NodeProcess

__all__ = ["NodeProcess"]

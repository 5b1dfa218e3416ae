"""The only place where the game meets clocks, sockets and disks."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lanhearts.node.runtime.node import Node, NodeError

__all__ = ["Node", "NodeError"]


def __getattr__(name: str) -> Any:
    # The window's process imports `config` from here, and must not pay for the rest.
    if name not in __all__:
        raise AttributeError(name)
    from lanhearts.node.runtime import node

    return getattr(node, name)

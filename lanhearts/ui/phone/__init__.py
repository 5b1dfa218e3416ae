"""Serves the page on which guests play from their phones."""

from lanhearts.ui.phone.server import PhoneServer

__all__ = ["PhoneServer"]

"""Elects a host and replicates opaque entries: Raft, with no clock, socket or disk of its own."""

from lanhearts.consensus.log import FORGOTTEN, Changes, Entry, Saved
from lanhearts.consensus.messages import Message
from lanhearts.consensus.raft import Raft, Ready

__all__ = ["FORGOTTEN", "Changes", "Entry", "Message", "Raft", "Ready", "Saved"]

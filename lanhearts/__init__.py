"""Hearts for people in one home. `lanhearts.rules` is the public API; the rest is internal."""

__version__ = "0.2.0"

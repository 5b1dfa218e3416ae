"""The 3D table."""

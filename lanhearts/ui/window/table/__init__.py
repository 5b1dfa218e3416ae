"""What stands around and over the 3D table during a match."""

"""Announces this machine and hears the others."""

"""Finds out why machines cannot see or reach each other."""

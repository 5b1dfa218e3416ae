"""The machines at one table, and how they let each other in."""

"""Before a table: who is nearby, and which table to join or to open."""

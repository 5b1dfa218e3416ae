"""At one table: its log, this machine's part in each deal, and who is there."""

"""The command line. Each command is a module with `add_arguments(parser)` and `run(args)`."""

from lanhearts.cli.errors import Failure, UsageError
from lanhearts.cli.program import main

__all__ = ["Failure", "UsageError", "main"]

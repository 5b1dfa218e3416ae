"""The two ways for a command to end badly. Each carries one sentence for the user."""


class Failure(Exception):
    """The command could not do its job: exit status 1."""


class UsageError(Exception):
    """The options make no sense together: exit status 2."""

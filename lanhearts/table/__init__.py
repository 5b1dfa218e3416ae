"""A table as a log of signed events: the fold, what each machine owes, the audit and the views."""

from lanhearts.table.record import BadRecord, first_cheat, read_record

__all__ = ["BadRecord", "first_cheat", "read_record"]

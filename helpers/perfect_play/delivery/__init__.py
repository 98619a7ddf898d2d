"""Getting the lessons to a reader: copying, launching, saving, refreshing and exporting."""


class DeliveryError(Exception):
    """Something the user can mend. The command prints the message, with no traceback."""

"""Getting the lessons to a reader: copying, launching and publishing them, and marking answers."""


class DeliveryError(Exception):
    """Something the user can mend. The command prints the message, with no traceback."""

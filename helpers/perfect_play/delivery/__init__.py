"""Getting the lessons to a reader: copying, launching and publishing them, and marking answers."""

import sys

# Jupyter imports jsonschema, which would spend seconds on this module's grammar of web addresses.
# It is optional there, and no schema of Jupyter's asks for it. None makes its import fail.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


class DeliveryError(Exception):
    """Something the user can mend. The command prints the message, with no traceback."""

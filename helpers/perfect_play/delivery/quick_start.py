"""Import this before Jupyter, in a process that is the course's own, to start seconds sooner.

Jupyter imports jsonschema, which would build this module's grammar of web addresses. It is optional
there, and no schema of Jupyter's asks for it. None makes its import fail.
"""

import sys

sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

"""Let a solution from an online judge be pasted into a notebook as it is."""

from typing import Any

from IPython.core.error import UsageError
from IPython.core.getipython import get_ipython

from perfect_play.runtime.judge_names import judge_names
from perfect_play.runtime.scripts import program as program


def allow_pasted_code() -> None:
    """Define `List`, `cache`, `deque` and the like in the notebook, unless they are taken.

    Python needs an annotation or a decorator when the `def` runs, before `check` can lend it.
    """
    if shell := get_ipython():
        for name, value in judge_names().items():
            shell.user_ns.setdefault(name, value)
        _offer_the_magic(shell)


def _offer_the_magic(shell: Any) -> None:
    def keep(line: str, cell: str) -> None:
        """Keep the rest of this cell as a whole program, under a name, without running it."""
        if not (name := line.partition("#")[0].strip()).isidentifier():
            raise UsageError("Give the program one name, as in: %%program mine")
        shell.user_ns[name] = script = program("\n" + cell)  # The editor counts the first line.
        script.__name__ = name

    shell.register_magic_function(keep, "cell", "program")


if _shell := get_ipython():  # `from perfect_play import program` is enough to have it.
    _offer_the_magic(_shell)

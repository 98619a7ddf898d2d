"""Let a solution from an online judge be pasted into a notebook as it is."""

from IPython.core.getipython import get_ipython

from perfect_play.runtime.judge_names import judge_names


def allow_pasted_code() -> None:
    """Define `List`, `cache`, `deque` and the like in the notebook, unless they are taken.

    Python needs an annotation or a decorator when the `def` runs, before `check` can lend it.
    """
    if shell := get_ipython():
        for name, value in judge_names().items():
            shell.user_ns.setdefault(name, value)

from support.exercises.lesson_13 import from_the_front  # noqa: F401
from support.exercises.lesson_15 import most_carried  # noqa: F401
from support.exercises.tools import minimax, subsets  # noqa: F401

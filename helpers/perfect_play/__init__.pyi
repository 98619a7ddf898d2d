# The public names. `__init__.py` reads this list, and so do editors and mypy.

from . import solvers as solvers
from .course.catalogue import predict as predict
from .course.exercises import check as check
from .course.exercises import hint as hint
from .course.exercises import solution as solution
from .drawing.bit_rows import draw_bit_rows as draw_bit_rows
from .drawing.calls import draw_calls as draw_calls
from .drawing.charts import draw_growth as draw_growth
from .drawing.trees import draw_tree as draw_tree
from .engine.game import Game as Game
from .engine.search import solve as solve
from .engine.trees import game_tree as game_tree
from .problems.can_i_win.explorers import explore_atlas as explore_atlas
from .problems.can_i_win.explorers import explore_rounds as explore_rounds
from .problems.can_i_win.explorers import explore_suspects as explore_suspects
from .problems.can_i_win.explorers import solve_all as solve_all
from .problems.can_i_win.key_explorer import explore_keys as explore_keys
from .problems.can_i_win.rules import CanIWin as CanIWin
from .problems.can_i_win.table import draw_lattice as draw_lattice
from .problems.can_i_win.table import explore_mask_table as explore_mask_table
from .problems.race.explorer import explore_number_line as explore_number_line
from .problems.race.rules import Race as Race
from .problems.row.explorers import explore_colours as explore_colours
from .problems.row.explorers import explore_fusing as explore_fusing
from .problems.row.rules import RowGame as RowGame
from .problems.row.table import draw_table as draw_table
from .problems.row.table import explore_interval_table as explore_interval_table
from .problems.subsets.explorer import explore_groups as explore_groups
from .problems.tours.explorer import explore_tour as explore_tour
from .problems.walks.explorer import explore_walk as explore_walk
from .recording.calls import count_calls as count_calls
from .recording.calls import record_calls as record_calls
from .recording.tables import record_table as record_table
from .runtime.stubs import todo as todo
from .tutor.comparing import compare as compare
from .tutor.pasting import allow_pasted_code as allow_pasted_code
from .widgets.bits import explore_bits as explore_bits
from .widgets.calls import explore_calls as explore_calls
from .widgets.opponent import play as play
from .widgets.parsing import parse_row as parse_row
from .widgets.setup import check_setup as check_setup
from .widgets.tables import explore_table as explore_table
from .widgets.trees import explore_positions as explore_positions
from .widgets.trees import explore_tree as explore_tree

__version__: str

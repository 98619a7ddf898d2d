"""Can I Win, memoized on a key of the reader's choice."""

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import INK, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.masks import members, set_text
from perfect_play.engine.search import solver_for
from perfect_play.engine.trees import position_node
from perfect_play.engine.words import counted, joined
from perfect_play.problems.can_i_win.keys import KEYS, KeyTrial, try_key
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.recording.notation import value_text
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.settings import game_settings

MAX_KEYS_N = 10


def key_picture(game: CanIWin, key_name: str, trial: KeyTrial) -> Picture:
    """The first two positions that wrongly share a cache entry, or word that there are none."""
    search = solver_for(game)
    truth = search.value(0) > 0
    outcome = "right" if trial.answer == truth else "wrong"
    outcome += ", by luck" if trial.answer == truth and trial.collision is not None else ""
    canvas = Canvas(f"{game} keyed on ({key_name}) answers {trial.answer}: {outcome}", 300)
    work = (
        f"The memo ends with {counted(trial.entries, 'key')}, after {counted(trial.hits, 'hit')}."
    )
    canvas.text(MARGIN, TOP + 8, work, colour=SOFT, align=0)
    if trial.collision is None:
        words = "In this game, no position was handed an entry that has the other verdict."
        canvas.text(WIDTH / 2, 160, words, 17)
        return canvas.picture(words)
    *masks, key = trial.collision
    canvas.box(WIDTH / 2, 155, 170, 56, "hit", ["one entry", f"key {value_text(key)}"], 17)
    pools = []
    for mask, x, role in zip(masks, (140, WIDTH - 140), ("writes", "reads"), strict=True):
        node = position_node(search, mask, mask)
        pools.append(f"pool {set_text(game.pool(mask))}")
        canvas.text(x, 96, f"after picking {joined(members(mask))}", colour=SOFT)
        lines = [node.mark, pools[-1], f"{game.remaining(mask)} to go"]
        canvas.box(x, 155, 220, 84, node.look, lines, 18)
        winning = [option.move for option in search.options(mask) if option.value > 0]
        canvas.text(x, 215, f"picking {winning[0]} wins" if winning else "every pick loses", 16)
        left, colour = (256, INK) if role == "writes" else (521, RED)
        canvas.arrow([(left, 155), (left + 83, 155)], colour, 2.5)
        canvas.text(left + 41, 138, role, bold=True, colour=colour)
    canvas.legend(verdict_legend()[:3])
    return canvas.picture(f"The {pools[0]} and the {pools[1]} share the key {value_text(key)}.")


class KeysExplorer(Panel):
    """A choice of keys, and sliders for the game."""

    def __init__(self, game: CanIWin) -> None:
        super().__init__()
        self.game = game
        self.key = self.choice(KEYS)
        settings = game_settings(self, game, self._load, lambda g: g.widget_settings(MAX_KEYS_N))
        self.lay_out(row_of(*settings), row_of(self.key))

    def _load(self, game: CanIWin) -> None:
        self.game = game

    def render(self) -> tuple[Picture, str]:
        return key_picture(self.game, self.key.value, try_key(self.game, self.key.value)), ""


@public
def explore_keys(n: int, total: int) -> KeysExplorer:
    """Pick a cache key for Can I Win (n up to 10), and see which positions wrongly share it."""
    return KeysExplorer(CanIWin(whole("n", n, 1, MAX_KEYS_N), total))

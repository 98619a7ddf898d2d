"""The controls that make another game of the same kind."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from perfect_play.engine.arguments import MAX_TILE, drawable_row, signature_of, wholes
from perfect_play.engine.boards import RowBox, Setting, Slider
from perfect_play.engine.game import Game
from perfect_play.widgets.panel import Panel
from perfect_play.widgets.parsing import parse_row


def _arguments(game: Game) -> dict[str, Any]:
    """What would make this game again; nothing, unless it keeps all its constructor's arguments."""
    for kind in type(game).__mro__[:-1]:
        _, *parameters = signature_of(vars(kind).get("__init__", _passes_on)).parameters.values()
        named = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
        if not named and any(p.kind is p.VAR_KEYWORD for p in parameters):
            continue
        if len(named) == len(parameters) and all(hasattr(game, name) for name in named):
            return {name: getattr(game, name) for name in named}
        break
    return {}


def _passes_on(self: object, **arguments: object) -> None:
    """In effect, the constructor of a class that has none."""


def game_settings(
    panel: Panel,
    game: Game,
    load: Callable[[Any], None],
    settings: Callable[[Any], Sequence[Setting]] = lambda game: game.widget_settings(),
) -> list[w.Widget]:
    """A control for each of the game's `settings`. A change hands a new game to `load`."""
    arguments = _arguments(game)
    controls: dict[str, w.Widget] = {}

    def change(setting: Setting) -> None:
        wanted = arguments | {n: c.value for n, c in controls.items() if isinstance(c, w.IntSlider)}
        if isinstance(setting, RowBox):
            row = wholes(
                setting.argument, parse_row(controls[setting.argument].value), most=setting.largest
            )
            wanted[setting.argument] = drawable_row(row, setting.longest, MAX_TILE)
        offered = settings(type(game)(**wanted))  # one number's range may depend on another
        sliders = [s for s in offered if isinstance(s, Slider) and s.argument in controls]
        for slider in sliders:
            nearest = max(slider.least, min(slider.most, wanted[slider.argument]))
            if slider.strict and nearest != wanted[slider.argument]:
                wanted[slider.argument] = nearest
                panel.aside = (
                    f"“{slider.text or slider.argument}” now goes from {slider.least} to "
                    f"{slider.most}, so it has become {nearest}."
                )
        load(type(game)(**wanted))
        arguments.update(wanted)
        for slider in sliders:
            controls[slider.argument].max = max(slider.most, wanted[slider.argument])
            controls[slider.argument].value = wanted[slider.argument]

    for setting in settings(game) if arguments else ():
        name, action = setting.argument, partial(change, setting)
        if name in arguments and isinstance(setting, RowBox):
            controls[name] = panel.row_box(name, arguments[name], action)
        elif name in arguments and isinstance(setting, Slider):
            limits = setting.least, setting.most
            controls[name] = panel.slider(setting.text or name, arguments[name], *limits, action)
    return list(controls.values())

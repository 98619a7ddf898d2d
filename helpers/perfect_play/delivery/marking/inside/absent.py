"""Stand-ins for what marking does without: pictures and widgets, and libraries that it lacks."""

import builtins
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

import networkx

import perfect_play

SHOWING_LIBRARIES = ("IPython", "PIL", "anywidget", "ipywidgets", "matplotlib", "traitlets")
# How their names begin.
SHOWING_HELPERS = tuple("check_setup compare draw_ explore_ play predict progress review".split())
ARITHMETIC = "add sub mul matmul truediv floordiv mod pow and or xor lshift rshift".split()
OTHER_USES = "call getitem setitem iter len lt le gt ge neg int float instancecheck mro_entries"


class Inert(ModuleType):
    """Can be imported from, called, indexed or subclassed, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self

    __getitem__ = __or__ = __ror__ = __enter__ = __call__

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter((self, self))  # As in `figure, axes = plt.subplots()`.

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type("Base", (_InertBase,), {}),)


class _InertBase:
    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(Inert(name), name)


class _InertLibraries:
    """An importer that gives an inert module for each part of a library that only shows things."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] in SHOWING_LIBRARIES:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Inert(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def show_nothing() -> None:
    """Make the pictures, the widgets and the libraries behind them do nothing."""
    for name in [name for name in sys.modules if name.partition(".")[0] in SHOWING_LIBRARIES]:
        del sys.modules[name]
    sys.meta_path.insert(0, _InertLibraries())
    sys.modules["IPython"] = ipython = Inert("IPython")
    vars(ipython).update(__path__=[], get_ipython=lambda: None)  # There is no history to look in.
    for name in dir(perfect_play):
        if name.startswith(SHOWING_HELPERS):
            setattr(perfect_play, name, Inert(name))
    vars(networkx).update({name: Inert(name) for name in vars(networkx) if name.startswith("draw")})


used: list[str] = []  # The libraries that were missed, each time that one was.


class Lacking(ModuleType):
    """A library that is not here. To import it is harmless; to use it is an error."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":  # `import *`, of names that we cannot know.
            self._refuse()
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _refuse(self, *args: Any, **options: Any) -> NoReturn:
        used.append(self.__name__)
        raise ModuleNotFoundError(f"the sandbox has no {self.__name__}")


for _use in (*ARITHMETIC, *(f"r{name}" for name in ARITHMETIC), *OTHER_USES.split()):
    setattr(Lacking, f"__{_use}__", Lacking._refuse)


def put_off_missing_imports(notebook: dict[str, Any]) -> None:
    """Let the notebook import what is not here, so that only the code which uses it is lost."""
    real = builtins.__import__

    def importing(name: str, globals: Any = None, *rest: Any, **options: Any) -> ModuleType:
        try:
            return real(name, globals, *rest, **options)
        except ModuleNotFoundError:
            if globals is not notebook or name.startswith("perfect_play"):
                raise
        return Lacking(name.partition(".")[0])

    builtins.__import__ = importing

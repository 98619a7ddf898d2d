"""The standard input and output of one run of a whole program, in every way that contests use.

The program gets them through built-ins of its own, so nothing outside it is changed.
"""

import io
from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

from perfect_play.runtime.budget import running

_PRINT = print


class _Pipe(io.BytesIO):
    def __init__(self, number: int, content: bytes = b"") -> None:
        super().__init__(content)
        self._number = number

    def fileno(self) -> int:
        return self._number

    def close(self) -> None:
        """What was printed is still to be read."""


class _Lent:
    """A module, with some of its members changed."""

    def __init__(self, module: Any, members: Mapping[str, Any]) -> None:
        vars(self).update(members, _module=module)

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in {*dir(self._module), *vars(self)} if each[0] != "_"]
        return getattr(self._module, name)


class _Inline:
    """Programs start a thread for the sake of its stack. Here the work is done at once."""

    def __init__(self, target: Callable[..., Any], args: tuple[Any, ...] = (), **_: Any) -> None:
        self.start, self.join = partial(target, *args), _nothing


def _nothing(*args: Any, **options: Any) -> None:
    pass


def _exit(status: Any = None) -> None:
    raise SystemExit(status)


class Console:
    """`builtins` are the given ones, with this input and output in place of the real ones."""

    def __init__(self, text: str, given: Mapping[str, Any]) -> None:
        self._given, self._size = given, len(content := text.encode())
        self._stdin = io.TextIOWrapper(_Pipe(0, content), "utf-8")
        self._pipe = _Pipe(1)
        self._stdout = io.TextIOWrapper(self._pipe, "utf-8", newline="\n", write_through=True)
        self._modules: dict[str, Any] = {}
        self._at_exit: list[Callable[[], Any]] = []
        self._sys: Any = self._module("sys")
        self.builtins = {**given, "__import__": self._import, "exit": _exit, "quit": _exit}
        self.builtins |= {"input": self._input, "print": self._print, "open": self._open}

    def printed(self) -> str:
        """All of it, once the program has ended."""
        for function in reversed(self._at_exit):
            function()
        getattr(self._sys.stdout, "flush", _nothing)()
        return self._pipe.getvalue().decode(errors="replace")

    def _input(self, prompt: object = "") -> str:
        self._print(prompt, end="")
        if not (line := str(self._sys.stdin.readline())):
            raise EOFError("input() was called after the last line of the input")
        return line.removesuffix("\n")

    def _print(self, *values: Any, file: Any = None, **options: Any) -> None:
        _PRINT(*values, file=file or self._sys.stdout, **options)

    def _open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if file in (0, "/dev/stdin", 1, "/dev/stdout"):
            stream = self._stdin if file in (0, "/dev/stdin") else self._stdout
            return stream.buffer if "b" in mode else stream
        return self._given["open"](file, mode, *args, **options)

    def _import(self, name: str, *details: Any) -> Any:
        return self._module(name) or self._given["__import__"](name, *details)

    def _module(self, name: str) -> _Lent | None:
        if name not in self._modules:
            members = self._members(name)
            real = members and name != "resource" and self._given["__import__"](name)
            self._modules[name] = _Lent(real, members) if members else None
        module: _Lent | None = self._modules[name]
        return module

    def _members(self, name: str) -> dict[str, Any]:
        match name:
            case "sys":
                streams = {"stdin": self._stdin, "stdout": self._stdout}
                streams["stderr"] = io.TextIOWrapper(_Pipe(2), "utf-8")
                limits = dict.fromkeys(("setrecursionlimit", "set_int_max_str_digits"), _nothing)
                if not running.budget:  # Nothing else has made room for a deep recursion.
                    del limits["setrecursionlimit"]
                originals = {f"__{name}__": stream for name, stream in streams.items()}
                return {**streams, **originals, **limits, "exit": _exit}
            case "os":
                return {
                    "read": lambda number, size: self._stdin.buffer.read(size),
                    "write": lambda number, data: self._pipe.write(data * (number == 1)),
                    "fstat": lambda number: SimpleNamespace(st_size=self._size),
                    "_exit": _exit,
                }
            case "threading":
                return {"Thread": _Inline, "stack_size": _nothing}
            case "resource":
                return {"setrlimit": _nothing, "RLIMIT_STACK": 3, "RLIM_INFINITY": -1}
            case "atexit":
                return {"register": self._at_exit.append}
        return {}

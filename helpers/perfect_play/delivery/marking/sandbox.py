"""CPython compiled to WebAssembly, which reaches nothing of this computer's unless it is given it.

It is given one read-only folder, with a copy of the helpers, and two functions: one takes a message
and one tells the time. The build holds only Python and networkx, so it outlasts changes to the
helpers.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from ctypes import c_size_t
from dataclasses import dataclass
from importlib.metadata import distribution, version
from math import inf
from pathlib import Path

import platformdirs
import wasmtime
from tqdm import tqdm
from wasmtime.component import Component, Linker

from perfect_play.delivery.files import PACKAGE, write_whole

GUEST = Path(__file__).with_name("guest")
TOOLS = ("componentize-py", "wasmtime", "networkx")
MEMORY = 700_000_000  # bytes. Objects are half their usual size, so the tutor's gigabyte fits.
STACK = 16 * 2**20  # bytes; so much that Python raises RecursionError before it runs out
SPEED = 0.5  # Code runs at half its native speed, so the sandbox's processor time does too.
FUEL_PER_TURN = 1_250  # Instructions in one turn of a plain loop, which is our unit of work.
MOST_FUEL = 2**62

COMPONENTIZE = "import componentize_py; componentize_py.script()"
COMPILE_HELPERS = """
import compileall
from py_compile import PycInvalidationMode as Mode
compileall.compile_dir("/course", quiet=2, invalidation_mode=Mode.UNCHECKED_HASH)
"""


@dataclass(frozen=True)
class Sandbox:
    """A compiled build, and the folder that it may read."""

    build: Path
    course: Path
    is_metered: bool  # Does it count its instructions? That slows it, so lessons do without.

    def start(self, tell: Callable[[str], None], may_write: bool = False) -> "Instance":
        return Instance(self, tell, may_write)


class Instance:
    """A new Python. It keeps its modules from one run to the next, until a run fails."""

    def __init__(self, sandbox: Sandbox, tell: Callable[[str], None], may_write: bool) -> None:
        self._is_metered = sandbox.is_metered
        engine = _engine(sandbox.is_metered)
        wasi = wasmtime.WasiConfig()
        wasi.preopen_dir(str(sandbox.course), "/course", fs_mutable=may_write)
        self._store = wasmtime.Store(engine)
        self._store.set_wasi(wasi)
        self._store.set_limits(memory_size=MEMORY)
        if self._is_metered:
            self._store.set_fuel(MOST_FUEL)
        linker = Linker(engine)
        linker.add_wasip2()
        with linker.root() as given:
            given.add_func("tell", lambda _, message: tell(message))
            given.add_func("processor-time", lambda _: time.thread_time() * SPEED)
        component = Component.deserialize_file(engine, str(sandbox.build))
        function = linker.instantiate(self._store, component).get_func(self._store, "run")
        assert function is not None
        self._function = function
        usual = threading.stack_size(2 * STACK)
        self._thread = ThreadPoolExecutor(1)
        self._thread.submit(int).result()  # It starts the thread, with that stack.
        threading.stack_size(usual)

    def run(self, source: str, turns: float = inf) -> float:
        """Run some Python, which finds `tell` and `processor_time` defined, and give its work.

        Wasmtime counts the work, so no code inside can alter it, and a busy machine does not.
        """
        fuel = int(min(turns * FUEL_PER_TURN, MOST_FUEL))
        if self._is_metered:
            self._store.set_fuel(fuel)
        try:
            self._thread.submit(self._call, source).result()
        except wasmtime.WasmtimeError as error:
            if self._is_metered and not self._store.get_fuel():
                raise TimeoutError from error
            raise ChildProcessError(str(error)) from error
        return (fuel - self._store.get_fuel()) / FUEL_PER_TURN if self._is_metered else 0

    def _call(self, source: str) -> None:
        self._function(self._store, source)
        self._function.post_return(self._store)


def prepare(scratch: Path, is_metered: bool = False) -> Sandbox:
    """Build the sandbox unless that has been done, and put the helpers in a folder for it."""
    sandbox = Sandbox(_built(is_metered), scratch / "course", is_metered)
    unwanted = shutil.ignore_patterns("*.ipynb", ".*", "__pycache__")
    shutil.copytree(PACKAGE, sandbox.course / PACKAGE.name, ignore=unwanted)
    sandbox.start(print, may_write=True).run(COMPILE_HELPERS)  # Or every notebook would wait.
    return sandbox


def _engine(is_metered: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    # The one limit may not exceed the other, which wasmtime's Python layer has no setter for.
    wasmtime._ffi.dll.wasmtime_config_async_stack_size_set(config.ptr(), c_size_t(2 * STACK))
    config.max_wasm_stack = STACK
    config.consume_fuel = is_metered
    return wasmtime.Engine(config)


def _built(is_metered: bool) -> Path:
    recipe = [*map(version, TOOLS), *(file.read_text("utf-8") for file in sorted(GUEST.iterdir()))]
    kind = "metered" if is_metered else "sandbox"
    name = f"{kind}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}.cwasm"
    path = platformdirs.user_cache_path("perfect-play", ensure_exists=True) / name
    try:
        Component.deserialize_file(_engine(is_metered), str(path))
    except wasmtime.WasmtimeError:  # It is missing, damaged, or made for another processor.
        write_whole(path, _build(is_metered))
    return path


def _build(is_metered: bool) -> bytes:
    words = "Building the sandbox, which takes about a minute, once"
    with (
        tqdm(desc=words, total=2, bar_format="{desc}: {n} of {total} steps [{elapsed}]") as bar,
        ThreadPoolExecutor(1) as pool,
    ):

        def step(work: Callable[[], bytes]) -> bytes:
            future = pool.submit(work)
            while not wait([future], timeout=1).done:
                bar.refresh()
            bar.update()
            return future.result()

        wasm = step(_componentized)
        return step(lambda: bytes(Component(_engine(is_metered), wasm).serialize()))


def _componentized() -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        app, empty = Path(scratch, "app"), Path(scratch, "empty")
        shutil.copytree(
            str(distribution("networkx").locate_file("networkx")),
            app / "site-packages" / "networkx",
            ignore=shutil.ignore_patterns("tests", "__pycache__"),
        )
        shutil.copyfile(GUEST / "app.py.txt", app / "app.py")
        (empty / "site-packages").mkdir(parents=True)
        world = ["-d", str(GUEST / "world.wit"), "-w", "marker"]
        done = subprocess.run(
            [sys.executable, "-c", COMPONENTIZE, *world, "componentize", "app", "-p", "app"],
            cwd=scratch,
            env=os.environ | {"VIRTUAL_ENV": str(empty)},  # The tool takes packages from there.
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise OSError(f"componentize-py failed:\n{done.stderr[-2000:]}")
        return Path(scratch, "index.wasm").read_bytes()

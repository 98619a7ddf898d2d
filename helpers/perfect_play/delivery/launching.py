"""Start JupyterLab on a folder of lessons."""

import glob
import logging
import os
import signal
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.resuming import last_worked_in
from perfect_play.delivery.save_hook import before_save

NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"


def split_arguments(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Separate the bare words from JupyterLab's options and those options' values."""
    switches = {*serverapp.flags, *LabApp.flags}
    words: list[str] = []
    options: list[str] = []
    value_is_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or value_is_due else words).append(argument)
        value_is_due = is_option and "=" not in argument and argument.lstrip("-") not in switches
    return words, options


def lab_arguments(folder: Path, options: Sequence[str]) -> list[str]:
    """Our settings and then the user's. Jupyter refuses one given twice, so ours give way."""
    place = last_worked_in(folder)
    ours = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": str(folder),
        "ServerApp.allow_root": "True",  # Containers often have no other user.
        "ServerApp.kernel_spec_manager_class": "perfect_play.delivery.kernel.OwnKernelSpecs",
        "LabApp.default_url": f"/lab/tree/{quote(place.name)}" if place else "/lab",
    }
    aliases = {**serverapp.aliases, **LabApp.aliases}
    names = (option.lstrip("-").partition("=")[0] for option in options if option.startswith("-"))
    given = {str(aliases.get(name, name)).rpartition(".")[2] for name in names}
    return [
        *(f"--{name}={value}" for name, value in ours.items() if name.split(".")[1] not in given),
        *options,
    ]


def launch(folder: Path, options: Sequence[str]) -> None:
    """Serve the folder until Ctrl-C, SIGTERM or File > Shut Down."""
    if not glob.glob(sys.prefix):  # JupyterLab reads this path as a pattern.
        raise DeliveryError(
            f"JupyterLab cannot find its widgets under a path with square brackets: {sys.prefix}\n"
            "Install the course in an environment whose path has no [ and ]."
        )
    # `!python` in a cell and `pip` in a terminal should mean this environment's, as if activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    server = LabApp.initialize_server(argv=lab_arguments(folder.resolve(), options))
    # Installing the package enables the hook too, but that setting can be absent or overridden.
    server.contents_manager.register_pre_save_hook(before_save)
    server.web_app.settings["page_config_hook"] = _without_news
    # Jupyter's own Ctrl-C asks a question in a terminal, and elsewhere skips its clean-up.
    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGTERM))
    server.log.addFilter(_without_promise_to_ask)
    server.start()


def _without_promise_to_ask(record: logging.LogRecord) -> bool:
    record.msg = str(record.msg).replace(" (twice to skip confirmation)", "")
    return True


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Switch off the plugin that asks about Jupyter news and checks for updates."""
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", []), NEWS_PLUGIN]}

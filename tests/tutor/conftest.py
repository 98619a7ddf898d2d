import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


@pytest.fixture
def cell():
    """Runs a cell as a fresh notebook does, and gives its value."""
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.run_cell("from perfect_play import allow_pasted_code, check, todo\nallow_pasted_code()")
    yield lambda source: shell.run_cell(source, store_history=True).result
    shell.restore_sys_module_state()
    shell.builtin_trap.deactivate()
    InteractiveShell.clear_instance()

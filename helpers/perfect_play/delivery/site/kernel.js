// JupyterLite takes this for Pyodide. It starts Pyodide with every package already installed.
import "../revalidate.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as loadCore } from "./pyodide.js";

const PREPARE = `
import sys

# The kernel's folder is the reader's drive, where each look for a module is a trip to the page.
sys.path.append(sys.path.pop(0))
import pyodide_kernel

pyodide_kernel.ipython_shell.Completer.use_jedi = False
pyodide_kernel.ipython_shell
`;

// A recursion through C, as with `@cache`, fills the browser's own stack long before Python's limit
// of 1,000 calls, and that kills the kernel. In Chromium it happens once Python's C stack holds
// about 260 kB. Told that the stack is smaller than that, Python raises RecursionError in time.
const STACK_BYTES = 235_000;

function limitStack({ _module: c }) {
  const lowest = c._emscripten_stack_get_base() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), lowest, STACK_BYTES);
}

export async function loadPyodide(options) {
  const [pyodide, packages] = await Promise.all([
    loadCore({ ...options, packages: [], createPyodideModule }),
    fetch(new URL("packages.zip", import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  const shell = pyodide.runPython(PREPARE);
  // Widgets answer in this thread state, and a cell may be given a new one.
  limitStack(pyodide);
  shell.events.register("pre_execute", () => limitStack(pyodide));
  return pyodide;
}

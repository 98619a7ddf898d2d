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
# A recursion through C, as with @cache, fills the browser's own stack after 500 to 900 calls, and
# that kills the kernel. Python has to count its way to a RecursionError before then.
sys.setrecursionlimit(500)
`;

// A browser refuses WebAssembly that the server gives another type, and not every server knows it.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const [response, type] = [await source, "application/wasm"];
  if (response.headers.get("Content-Type") === type) return instantiate(response, imports);
  return instantiate(new Response(response.body, { headers: { "Content-Type": type } }), imports);
};

export const loadBare = (options) => loadCore({ ...options, packages: [], createPyodideModule });

export async function loadPyodide(options) {
  const [pyodide, packages] = await Promise.all([
    loadBare(options),
    fetch(new URL("packages.zip", import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  pyodide.runPython(PREPARE);
  return pyodide;
}

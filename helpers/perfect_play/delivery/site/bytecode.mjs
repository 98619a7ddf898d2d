// Runs bytecode.py in Pyodide, on the archives in the current folder: node bytecode.mjs CORE
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would quote a line of the core, which is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const core = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(core, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: core, env: { PYTHONHASHSEED: "0" } });
const archives = ["python_stdlib.zip", "packages.zip"];

for (const name of archives) pyodide.FS.writeFile(name, readFileSync(name));
pyodide.FS.writeFile("bytecode.py", readFileSync(new URL("bytecode.py", import.meta.url)));
pyodide.pyimport("bytecode").add_bytecode(...archives);
for (const name of archives) writeFileSync(name, pyodide.FS.readFile(name));

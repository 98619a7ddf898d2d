// A worker that answers one question with corrections.py, which a folder's lessons go through too.
onmessage = async ({ data }) => {
  try {
    // Imported at the top, Pyodide would pause this module, and the message would find no listener.
    const { loadBare } = await import("./kernel.js");
    const [pyodide, source] = await Promise.all([
      loadBare({ indexURL: new URL(".", import.meta.url).href }),
      fetch(new URL("corrections.txt", import.meta.url)).then((response) => response.text()),
    ]);
    pyodide.runPython(source);
    pyodide.globals.set("question", data);
    postMessage(pyodide.runPython("json.dumps(update(*json.loads(question)))"));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};

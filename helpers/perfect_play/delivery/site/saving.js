// The save hook, for a site with no server to run it: each widget is saved as its picture.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

function withoutWidgets(notebook) {
  const copy = structuredClone(notebook);
  delete copy.metadata?.widgets;
  for (const output of copy.cells.flatMap((cell) => cell.outputs ?? [])) {
    delete output.data?.[WIDGET_VIEW];
  }
  return copy;
}

function hookInto(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    const isNotebook = model?.type === "notebook" && model.content?.cells;
    return save(path, isNotebook ? { ...model, content: withoutWidgets(model.content) } : model);
  };
}

// JupyterLite announces its app by assigning it to this name.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    hookInto(app.serviceManager.contents);
  },
});

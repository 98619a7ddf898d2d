// The Progress button, and telling the learner's record of a solution that is opened in a report.
const NOTEBOOK = "progress.ipynb";
const CELLS = [
  ["markdown", "# Your progress"],
  [
    "code",
    'import sys\n\nsys.path.append("../helpers")  # where a plain clone keeps the helpers\n' +
      "from perfect_play import progress, review\n\nprogress()",
    { jupyter: { source_hidden: true } },
  ],
  [
    "markdown",
    "Run the next cell for a notebook of the exercises that are due. " +
      '`review("nim")` makes one for that exercise alone.',
  ],
  ["code", "review()"],
];

function notebookFor(kernelspec) {
  const cells = CELLS.map(([cell_type, source, metadata = {}], index) => ({
    ...{ cell_type, source, metadata, id: `progress-${index}` },
    ...(cell_type === "code" ? { execution_count: null, outputs: [] } : {}),
  }));
  return { cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 };
}

// Opens the notebook beside the current one, making it if need be, and runs its `progress()`.
async function show(app) {
  const { contents } = app.serviceManager;
  const from = app.shell.currentWidget;
  const path = from.context.path.replace(/[^/]*$/, NOTEBOOK);
  if (!(await contents.get(path, { content: false }).catch(() => null))) {
    const content = notebookFor(from.model.getMetadata("kernelspec"));
    await contents.save(path, { path, name: NOTEBOOK, type: "notebook", format: "json", content });
  }
  const panel = await app.commands.execute("docmanager:open", { path });
  await Promise.all([panel.revealed, panel.sessionContext.ready]);
  const index = [...panel.model.cells].findIndex(
    (cell) => cell.type === "code" && /^progress\(/m.test(cell.sharedModel.source),
  );
  if (index < 0 || app.shell.currentWidget !== panel) return;
  panel.content.deselectAll();
  panel.content.activeCellIndex = index;
  await app.commands.execute("notebook:run-cell");
}

function onToggle(app, { target }) {
  const report = target.closest?.(".perfect-play-report");
  if (!report || !target.open || !/worked solution/i.test(target.firstChild.textContent)) return;
  const [, name] = report.textContent.match(/^\s*(\w+):/) ?? [];
  const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
  const code = `__import__("perfect_play").solution("${name}")`;
  if (name) kernel?.requestExecute({ code, silent: true, stop_on_error: false });
}

function activate(app) {
  app.commands.addCommand("perfect-play:progress", {
    label: "Progress",
    caption: "What you have passed, what is due for review, and what comes next",
    execute: () => show(app),
  });
  document.addEventListener("toggle", (event) => onToggle(app, event), true);
}

export default { id: "perfect-play:progress", autoStart: true, activate };

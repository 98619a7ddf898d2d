// Shows a notebook one slide at a time, by nbformat's slide types. slides.css does the hiding.
const PRESENTING = "perfect-play-presenting"; // On JupyterLab's shell
const SLIDES = "perfect-play-slides"; // On the notebook's panel
const SHOWN = "perfect-play-shown"; // On each cell of the slide
const PLACE = "perfect-play:slide"; // In this tab's storage, which outlives a reload

// The cells that show after each press of a key. A fragment adds to the slide before it.
function stopsOf(cells) {
  const stops = [];
  for (const cell of cells) {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (type === "skip" || type === "notes") continue;
    if (type === "slide" || type === "subslide" || !stops.length) stops.push([cell]);
    else if (type === "fragment") stops.push([...stops.at(-1), cell]);
    else stops.at(-1).push(cell);
  }
  return stops;
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export class Slides {
  panel = null; // The notebook's, while it is on show
  cells = []; // Those that show
  at = 0;
  leftAt = new WeakMap(); // For each panel, the last cell of the slide at which it was left.

  constructor(shell) {
    this.shell = shell;
    const button = (text, title, onclick) =>
      element("button", { title, ariaLabel: title, onclick, tabIndex: -1 }, text);
    this.counter = element("span");
    this.corner = element(
      "nav",
      { className: "perfect-play-corner" },
      button("‹", "The slide before", () => this.turn(-1)),
      this.counter,
      button("›", "The next slide", () => this.turn(1)),
      button("×", "Leave the slides", () => this.stop()),
    );
    const href = new URL(import.meta.url.replace("slides.js", "slides.css"));
    document.head.append(element("link", { rel: "stylesheet", href }));
    shell.currentChanged.connect(() => shell.currentWidget === this.panel || this.stop());
  }

  start(panel, at) {
    this.stop();
    const notebook = panel.content;
    this.panel = panel;
    this.config = notebook.notebookConfig;
    // In this mode, the cells that are far from the window are not in the page.
    if (this.config.windowingMode === "full") {
      notebook.notebookConfig = { ...this.config, windowingMode: "none" };
    }
    notebook.mode = "command";
    notebook.deselectAll();
    this.shell.addClass(PRESENTING);
    panel.addClass(SLIDES);
    document.body.append(this.corner);
    const left = this.leftAt.get(panel);
    this.show(at ?? stopsOf(notebook.widgets).findIndex((cells) => cells.includes(left)));
  }

  // Goes on with the talk that a reload cut short, once its notebook is open again.
  async resume() {
    const panel = this.shell.currentWidget;
    const { path, at } = JSON.parse(sessionStorage.getItem(PLACE)) ?? {};
    if (!path || panel?.context?.path !== path || !panel.hasClass("jp-NotebookPanel")) return;
    await panel.revealed;
    if (!this.panel && this.shell.currentWidget === panel) this.start(panel, at);
  }

  show(at) {
    const stops = stopsOf(this.panel.content.widgets);
    this.at = Math.max(0, Math.min(at, stops.length - 1));
    this.mark(stops[this.at] ?? []);
    this.counter.textContent = `${Math.min(this.at + 1, stops.length)} / ${stops.length}`;
    this.panel.content.viewportNode.scrollTop = 0;
    sessionStorage.setItem(PLACE, JSON.stringify({ path: this.panel.context.path, at: this.at }));
  }

  turn(by) {
    this.show(this.at + by);
  }

  mark(cells) {
    for (const cell of this.cells) cell.removeClass(SHOWN);
    this.cells = cells;
    for (const cell of cells) {
      cell.addClass(SHOWN);
      cell.node.dataset.slideTags = [cell.model.getMetadata("tags")].flat().join(" ");
      if (cell.model.type === "markdown") cell.rendered = true;
    }
  }

  stop() {
    const { panel, cells } = this;
    if (!panel) return;
    this.panel = null;
    this.mark([]);
    this.corner.remove();
    this.shell.removeClass(PRESENTING);
    sessionStorage.removeItem(PLACE);
    if (panel.isDisposed || panel.content.isDisposed) return;
    const notebook = panel.content;
    panel.removeClass(SLIDES);
    if (this.config.windowingMode === "full") notebook.notebookConfig = this.config;
    this.leftAt.set(panel, cells.at(-1));
    notebook.activeCellIndex = Math.max(0, notebook.widgets.indexOf(cells[0]));
    notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {});
  }
}

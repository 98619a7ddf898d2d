// While a lesson is shown as slides, a key turns the slide whatever was clicked before it, and
// nothing reaches the notebook's editing. Only widgets and questions take the mouse.
const TURNS = {
  ArrowRight: "deck:forward",
  ArrowDown: "deck:forward",
  " ": "deck:forward",
  PageDown: "deck:forward",
  ArrowLeft: "deck:back",
  ArrowUp: "deck:back",
  PageUp: "deck:back",
};
const TEXT_BOX = "input:is([type=text], [type=number]), textarea, [contenteditable=true]";
const EDITING = "perfect-play-editing"; // slides.json styles this class.
const DECK_SETTLES_MS = 1100; // jupyterlab-deck closes the side bars again after one second.

const isPresenting = () => document.body.dataset.jpDeckMode === "presenting";
const isSlide = (cell) => cell.model.getMetadata("slideshow")?.slide_type === "slide";

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

class Show {
  leftAt = new WeakMap(); // For each notebook, the cell at which its slides were left.
  edited = null; // The cell whose code is being edited live.
  typedIn = null; // A text box keeps the arrows and Space only once something was typed in it.
  tabbed = false; // A widget keeps Up and Down only if Tab, and no click, led to it.

  constructor(app) {
    this.app = app;
  }

  // The notebook on show, unless a dialog is over it.
  get notebook() {
    const panel = this.app.shell.currentWidget;
    const shows = isPresenting() && panel?.hasClass("jp-NotebookPanel");
    return shows && !document.querySelector(".jp-Dialog") ? panel.content : null;
  }

  get codeCell() {
    const isCode = (cell) => cell.model.type === "code" && cell.hasClass("jp-deck-mod-visible");
    return this.notebook.widgets.find(isCode);
  }

  async present() {
    const notebook = this.app.shell.currentWidget.content;
    // jupyterlab-fonts drops the styles when a notebook is closed as it changes.
    await this.app.commands.execute("custom-fonts:enable");
    notebook.mode = "command";
    notebook.deselectAll();
    notebook.activeCellIndex = Math.max(0, notebook.widgets.indexOf(this.leftAt.get(notebook)));
    await this.app.commands.execute("deck:start");
  }

  started() {
    this.settledAt = performance.now() + DECK_SETTLES_MS;
    this.sideBarWasOpen ||= this.app.shell.leftCollapsed === false;
    clearTimeout(this.reopening);
  }

  stopped() {
    const notebook = this.app.shell.currentWidget?.content;
    this.stopEditing();
    if (notebook?.activeCell) this.leftAt.set(notebook, notebook.activeCell);
    this.reopening = setTimeout(() => {
      if (this.sideBarWasOpen) this.app.shell.expandLeft();
      this.sideBarWasOpen = false;
    }, this.settledAt - performance.now());
  }

  startEditing() {
    const { notebook, codeCell } = this;
    if (!codeCell) return;
    this.edited = codeCell;
    codeCell.addClass(EDITING);
    notebook.activeCellIndex = notebook.widgets.indexOf(codeCell);
    notebook.mode = "edit";
    codeCell.editor.focus();
  }

  stopEditing() {
    this.edited?.removeClass(EDITING);
    this.edited = null;
  }

  // Take the keys back from an editor or a widget.
  release() {
    this.stopEditing();
    this.typedIn = null;
    this.tabbed = false;
    document.activeElement?.blur();
    this.notebook.mode = "command";
  }

  run() {
    const { notebook, codeCell } = this;
    if (!codeCell) return;
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.indexOf(codeCell);
    this.app.commands.execute("notebook:run-cell");
  }

  // What a key does to the show, if it is one of the show's.
  actionFor(event) {
    const { key, shiftKey, target } = event;
    const execute = (command) => () => this.app.commands.execute(command);
    const jump = (index) => () => (this.notebook.activeCellIndex = Math.max(0, index));
    const isTyping = this.edited || target === this.typedIn;
    if (key === "Enter" && (shiftKey || event.ctrlKey || event.metaKey)) return () => this.run();
    if (event.ctrlKey || event.metaKey || event.altKey) return null;
    if (key === "F5") return () => {}; // A clicker's start button, which would reload the page.
    if (key === "Escape") return isTyping || this.tabbed ? () => {} : execute("deck:stop");
    if (key === "PageUp" || key === "PageDown") return execute(TURNS[key]);
    if (isTyping) return null;
    if (this.tabbed && /Up|Down/.test(key) && target.closest(".perfect-play")) return null;
    if (key === " " && shiftKey) return execute("deck:back");
    if (key in TURNS) return execute(TURNS[key]);
    if (target.matches(TEXT_BOX)) return null;
    if (key === "Home") return jump(0);
    if (key === "End") return jump(this.notebook.widgets.findLastIndex(isSlide));
    if (shiftKey && key.toLowerCase() === "e") return () => this.startEditing();
    return null;
  }

  onKey(event) {
    const action = this.actionFor(event);
    if (action) {
      swallow(event);
      this.release();
      action();
    } else if (event.key === "Tab" && !this.edited) {
      this.tabbed = true;
    }
  }

  // JupyterLab listens above this, where a stray letter would cut, add or retype a cell.
  afterKey(event) {
    const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (!saves && !this.edited?.editor.hasFocus()) event.stopPropagation();
  }

  onMouse(event) {
    const { target, type } = event;
    if (target.closest(".jp-Deck-Remote, .jp-Completer, .jp-toast-container, .Toastify")) return;
    if (this.edited?.editor.host.contains(target)) return;
    const isLive = target.closest(".jp-OutputArea-output") && !target.closest("a[href]");
    if (type === "mousedown" && (this.edited || !isLive)) this.release();
    if (type === "mousedown") this.tabbed = false;
    if (!isLive || type === "contextmenu" || type === "dragstart") swallow(event);
  }

  // Tab, or JupyterLab itself, can put the cursor in the code.
  onFocus({ target }) {
    if (target !== this.typedIn) this.typedIn = null;
    if (target.closest(".jp-Cell .jp-InputArea") && !this.edited) this.release();
  }
}

function activate(app) {
  const show = new Show(app);
  const listen = (node, type, capture, react) =>
    node.addEventListener(type, (event) => show.notebook && react(event), capture);
  listen(window, "keydown", true, (event) => show.onKey(event));
  listen(document.body, "keydown", false, (event) => show.afterKey(event));
  listen(window, "input", true, ({ target }) => {
    if (target.matches(TEXT_BOX)) show.typedIn = target;
  });
  listen(window, "focusin", false, (event) => show.onFocus(event));
  for (const type of ["mousedown", "click", "auxclick", "dblclick", "contextmenu", "dragstart"]) {
    listen(window, type, true, (event) => show.onMouse(event));
  }
  new MutationObserver(() => (isPresenting() ? show.started() : show.stopped())).observe(
    document.body,
    { attributeFilter: ["data-jp-deck-mode"] },
  );
  app.commands.addCommand("perfect-play:present", {
    label: "Present",
    caption: "Show this lesson as slides, from where they were left. Home goes to the first",
    execute: () => show.present(),
  });
}

export default { id: "perfect-play:presenting", autoStart: true, activate };

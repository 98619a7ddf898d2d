// While a lesson is shown as slides, a key turns the slide whatever was clicked before it, and
// nothing reaches the notebook's editing. Only widgets and questions take the mouse.
const { Slides } = await import(import.meta.url.replace("presenting.js", "slides.js"));

const FORWARD = ["ArrowRight", "ArrowDown", " ", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const TEXT_BOX = "input:is([type=text], [type=number]), textarea, [contenteditable=true]";
const EDITING = "perfect-play-editing"; // slides.css styles this class.

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

class Show {
  edited = null; // The cell whose code is being edited live.
  typedIn = null; // A text box keeps the arrows and Space only once something was typed in it.
  tabbed = false; // A widget keeps Up and Down only if Tab, and no click, led to it.

  constructor(app) {
    this.app = app;
    this.slides = new Slides(app.shell);
  }

  // The notebook on show, unless a dialog is over it.
  get notebook() {
    return document.querySelector(".jp-Dialog") ? null : this.slides.panel?.content;
  }

  get codeCells() {
    return this.slides.cells.filter((cell) => cell.model.type === "code");
  }

  startEditing() {
    const [notebook, codeCell] = [this.notebook, this.codeCells[0]];
    if (!codeCell) return;
    this.edited = codeCell;
    codeCell.addClass(EDITING);
    notebook.activeCellIndex = notebook.widgets.indexOf(codeCell);
    notebook.mode = "edit";
    codeCell.editor.focus();
  }

  // Take the keys back from an editor or a widget.
  release() {
    this.edited?.removeClass(EDITING);
    this.edited = null;
    this.typedIn = null;
    this.tabbed = false;
    document.activeElement?.blur();
    this.notebook.mode = "command";
  }

  run() {
    const { notebook } = this;
    for (const cell of this.codeCells) {
      notebook.deselectAll();
      notebook.activeCellIndex = notebook.widgets.indexOf(cell);
      this.app.commands.execute("notebook:run-cell");
    }
  }

  // What a key does to the show, if it is one of the show's.
  actionFor(event) {
    const { key, shiftKey, target } = event;
    const { slides } = this;
    const turn = () => slides.turn(BACK.includes(key) || (key === " " && shiftKey) ? -1 : 1);
    const isTyping = this.edited || target === this.typedIn;
    if (key === "Enter" && (shiftKey || event.ctrlKey || event.metaKey)) return () => this.run();
    if (event.ctrlKey || event.metaKey || event.altKey) return null;
    if (key === "F5") return () => {}; // A clicker's start button, which would reload the page.
    if (key === "Escape") return isTyping || this.tabbed ? () => {} : () => slides.stop();
    if (key === "PageUp" || key === "PageDown") return turn;
    if (isTyping) return null;
    if (this.tabbed && /Up|Down/.test(key) && target.closest(".perfect-play")) return null;
    if (FORWARD.includes(key) || BACK.includes(key)) return turn;
    if (target.matches(TEXT_BOX)) return null;
    if (key === "Home") return () => slides.show(0);
    if (key === "End") return () => slides.show(Infinity);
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
    if (target.closest(".jp-Completer, .jp-toast-container, .Toastify")) return;
    if (type === "click" && target.closest(".perfect-play-corner")) return;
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
  app.restored.then(() => {
    show.slides.resume();
    app.shell.currentChanged.connect(() => show.slides.resume());
  });
  app.commands.addCommand("perfect-play:present", {
    label: "Present",
    caption: "Show this lesson as slides, from where they were left. Home goes to the first",
    execute: () => show.slides.start(app.shell.currentWidget),
  });
  app.commands.addCommand("perfect-play:leave", {
    label: "Leave the slides",
    execute: () => {
      if (show.notebook) show.release();
      show.slides.stop();
    },
  });
}

export default { id: "perfect-play:presenting", autoStart: true, activate };

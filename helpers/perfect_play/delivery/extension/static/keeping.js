// A notebook of the course is saved whenever a check runs in it, and whenever its window is left,
// as it is on the way to pressing Ctrl-C in the terminal.
const CHECK = /\bcheck\(/;

const usesTheCourse = (panel) =>
  panel.model?.cells &&
  [...panel.model.cells].some((cell) => cell.sharedModel.source.includes("perfect_play"));

// Jupyter takes two saves that overlap for a conflict, so all of them, its own too, take turns.
function takeTurns(context) {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}

// However many checks run during a save, one more save follows it.
function saverOf(panel) {
  let [isSaving, isWanted] = [false, false];
  takeTurns(panel.context);
  return async () => {
    isWanted = true;
    if (isSaving) return;
    isSaving = true;
    while (isWanted) {
      isWanted = false;
      const isFit = !panel.isDisposed && panel.context.contentsModel?.writable;
      if (isFit && panel.model.dirty && usesTheCourse(panel)) {
        await panel.context.save().catch(() => {}); // Jupyter itself says why.
      }
    }
    isSaving = false;
  };
}

function activate(app) {
  const savers = new WeakMap();
  app.shell.currentChanged.connect((_, { newValue: panel }) => {
    if (!panel?.model?.cells || !panel.sessionContext || savers.has(panel)) return;
    const save = saverOf(panel);
    savers.set(panel, save);
    let checking = null; // The id of the request
    panel.sessionContext.iopubMessage.connect((_, { header, parent_header, content }) => {
      if (header.msg_type === "execute_input" && CHECK.test(content.code)) {
        checking = parent_header.msg_id;
        save();
      } else if (content.execution_state === "idle" && parent_header.msg_id === checking) {
        setTimeout(save); // Again, with the report
      }
    });
  });
  const saveAll = () => [...app.shell.widgets("main")].forEach((panel) => savers.get(panel)?.());
  window.addEventListener("blur", saveAll);
}

export default { id: "perfect-play:keeping", autoStart: true, activate };

// The reader's work, on a site with no server: saving it, upgrading it, and carrying it elsewhere.
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const WORK_FILE = "perfect-play-work.json";
const WORK_FORMAT = 1;
const GLOSSARY = "glossary.md";
const JOURNAL = ".perfect-play-progress.jsonl";

// For each lesson: this build's `edition` and `text`, and the cells that it had when `released`.
const editions = fetch(new URL("editions.json", document.currentScript.src)).then((r) => r.json());
const PYTHON = new URL(document.currentScript.dataset.python, location);
const siteFile = (path) => fetch(new URL(`../../files/${path}`, PYTHON));

// `update` in corrections.py, in a Python of its own that lasts no longer than it is needed.
async function corrected(path, old, released) {
  const response = await siteFile(path);
  const question = JSON.stringify([path, old, await response.json(), released]);
  const worker = new Worker(new URL("correct.js", PYTHON), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(JSON.parse(data)));
    worker.onerror = reject;
    setTimeout(reject, 90_000); // A Pyodide that cannot start does not always say so.
    worker.postMessage(question);
  }).finally(() => worker.terminate());
}

// The save hook: each widget is saved as its picture.
function withoutWidgets(notebook) {
  const copy = structuredClone(notebook);
  delete copy.metadata?.widgets;
  for (const output of copy.cells.flatMap((cell) => cell.outputs ?? [])) {
    delete output.data?.[WIDGET_VIEW];
  }
  return copy;
}

// The same as `text_hash` in lessons.py.
function textHash(notebook) {
  const parts = notebook.cells.flatMap(({ cell_type, metadata, source }) => {
    const text = [source].flat().join("");
    const slide = metadata.slideshow?.slide_type ?? "";
    return text ? [cell_type, slide, (metadata.tags ?? []).join(","), text] : [];
  });
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(parts.join("\0"))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
}

// Is this the glossary or a lesson, of this build or an earlier one, in which nobody has written?
async function isAsGiven({ path, content }) {
  if (path === GLOSSARY) return content === (await (await siteFile(path)).text());
  const lesson = (await editions)[path];
  if (!lesson || !content?.cells) return false;
  return content.metadata.perfect_play_site?.text === textHash(content);
}

class Work {
  upgrades = new Map(); // By path, the upgrade that is under way

  constructor(app) {
    this.app = app;
    this.contents = app.serviceManager.contents;
    this.get = this.contents.get.bind(this.contents);
    this.save = this.contents.save.bind(this.contents);
    this.contents.get = (path, options) => this.getUpgraded(path, options);
    this.contents.save = (path, model) => this.saveStripped(path, model);
  }

  say(message, type = "info") {
    this.app.commands.execute("apputils:notify", { message, type, options: { autoClose: 20000 } });
  }

  async getUpgraded(path, options) {
    const model = await this.get(path, options);
    const lesson = (await editions)[path];
    const given = model.content?.metadata?.perfect_play_site;
    if (!lesson || !model.content?.cells || given?.edition === lesson.edition) return model;
    if (!this.upgrades.has(path)) {
      const upgrade = this.upgrade(model, lesson)
        .catch(() => this.say(`${path} could not be updated, and is as you left it.`, "warning"))
        .finally(() => this.upgrades.delete(path));
      this.upgrades.set(path, upgrade);
    }
    await this.upgrades.get(path);
    return this.get(path, options);
  }

  async upgrade({ path, content }, lesson) {
    // Deleting the browser's copy uncovers the site's.
    if (await isAsGiven({ path, content })) return this.contents.delete(path);
    if (content.metadata.perfect_play_site?.text === lesson.text) return;
    const [updated, keptAs] = (await corrected(path, content, lesson.released)) ?? [];
    if (!updated) return;
    if (!keptAs) return this.contents.delete(path);
    await this.makeFoldersFor(keptAs);
    await this.saveNotebook(keptAs, content);
    await this.saveNotebook(path, updated);
  }

  saveNotebook(path, content) {
    const name = path.split("/").pop();
    return this.save(path, { path, name, type: "notebook", format: "json", content });
  }

  async saveStripped(path, model) {
    if (model?.type !== "notebook" || !model.content?.cells) return this.save(path, model);
    const content = withoutWidgets(model.content);
    // Unasked, a browser may clear a site's storage. Some ask the reader, so wait for real work.
    if (!this.asked && !(await isAsGiven({ path, content }))) {
      this.asked = true;
      navigator.storage?.persist();
    }
    return this.save(path, { ...model, content });
  }

  documents() {
    return [...this.app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);
  }

  async saveOpenDocuments() {
    const changed = this.documents().filter((context) => context.model.dirty);
    await Promise.all(changed.map((context) => context.save()));
  }

  async filesIn(folder) {
    const files = [];
    for (const entry of (await this.get(folder, { content: true })).content) {
      if (entry.type === "directory") {
        files.push(...(await this.filesIn(entry.path)));
      } else {
        const { path, type, format, content } = await this.get(entry.path, { content: true });
        if (!(await isAsGiven({ path, content }))) files.push({ path, type, format, content });
      }
    }
    return files;
  }

  async download() {
    await this.saveOpenDocuments();
    const text = JSON.stringify({ format: WORK_FORMAT, files: await this.filesIn("") });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: WORK_FILE }).click();
  }

  choose() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
    input.onchange = () =>
      this.bringBack(input.files[0]).catch((error) => this.say(error.message, "error"));
    input.click();
  }

  async bringBack(chosen) {
    const work = await chosen.text().then(JSON.parse).catch(() => null);
    if (work?.format !== WORK_FORMAT || !Array.isArray(work.files)) {
      throw new Error(`${chosen.name} is not a file that "Save my work" made.`);
    }
    await this.saveOpenDocuments();
    let beside = 0;
    for (const file of work.files) {
      if ((await this.putBack(file)) !== file.path) beside += 1;
    }
    const note = beside ? ` Named "(loaded)", beside other work of yours: ${beside}.` : "";
    this.say(`Files loaded: ${work.files.length}.${note}`, "success");
  }

  // Under its own name, unless other work has that name. Gives the name.
  async putBack(file) {
    await this.makeFoldersFor(file.path);
    if (file.path === JOURNAL) return this.joinJournals(file);
    const essence = ({ content }) => (content?.cells ? textHash(content) : JSON.stringify(content));
    for (let copy = 0; ; copy++) {
      const ending = ["", " (loaded)"][copy] ?? ` (loaded ${copy})`;
      const path = file.path.replace(/(\.[^./]*)?$/, (extension) => ending + extension);
      const there = await this.getUpgraded(path, { content: true }).catch(() => null);
      if (there && essence(there) === essence(file)) return path;
      if (!there || (await isAsGiven(there))) {
        await this.contents.save(path, { ...file, path, name: path.split("/").pop() });
        await this.documents().find((context) => context.path === path)?.revert();
        return path;
      }
    }
  }

  // Work that was done in two browsers makes one record.
  async joinJournals(file) {
    const here = await this.get(JOURNAL, { content: true }).catch(() => null);
    const textOf = ({ format, content }) => (format === "base64" ? atob(content) : content);
    const lines = [here, file].flatMap((one) => (one ? textOf(one).split("\n") : []));
    const content = [...new Set(lines)].join("\n");
    const model = { path: JOURNAL, name: JOURNAL, type: "file", format: "text", content };
    await this.save(JOURNAL, model);
    return JOURNAL;
  }

  async makeFoldersFor(path) {
    for (const slash of path.matchAll(/\//g)) {
      const folder = path.slice(0, slash.index);
      if (!(await this.get(folder, { content: false }).catch(() => null))) {
        // Not `newUntitled`, which may hand out the name of a folder that was just loaded.
        await this.save(folder, { type: "directory", format: "json" });
      }
    }
  }
}

function start(app) {
  const work = new Work(app);
  app.commands.addCommand("perfect-play:save-work", {
    label: "Save my work",
    caption: "Download everything that you have written, as one file",
    execute: () => work.download(),
  });
  app.commands.addCommand("perfect-play:load-work", {
    label: "Load my work",
    caption: "Bring back a file that Save my work made. Nothing of yours is replaced",
    execute: () => work.choose(),
  });
}

// JupyterLite announces its app by assigning it to this name.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    start(app);
  },
});

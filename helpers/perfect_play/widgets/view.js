// Shows a panel's picture, and sends the key of a clicked target to the kernel. See view.py.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GONE = ["restarting", "autorestarting", "dead"]; // what a kernel's status says

const presenting = () => document.querySelector(".perfect-play-slides") !== null;
const focusCell = (node) => node.closest(".jp-Cell")?.focus({ preventScroll: true });
const panelOf = (node) => node.closest?.(".widget-vbox:has(> .perfect-play-view)");
const viewOf = (panel) => panel.querySelector(":scope > .perfect-play-view");
const inEms = (node) => node.offsetHeight / parseFloat(getComputedStyle(node).fontSize) || 0;
const within = (index, count) => Math.max(0, Math.min(count - 1, Math.floor(index)));

function centre(target) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((n) => +target.getAttribute(n));
  return [x + width / 2, y + height / 2];
}

// The target nearest a point; given a direction, the nearest of those that lie that way.
function nearest(targets, [x, y], [dx, dy] = [0, 0]) {
  let best, least = Infinity;
  for (const target of targets) {
    const [a, b] = centre(target);
    const along = (a - x) * dx + (b - y) * dy, aside = Math.abs((a - x) * dy - (b - y) * dx);
    const distance = Math.hypot(a - x, b - y) + aside * (dx ? 100 : 2);
    if (distance < least && (along > 0.5 || !(dx || dy))) [best, least] = [target, distance];
  }
  return best;
}

// Take over the new picture that holds `twin`, but keep the old node, and with it the focus.
function redrawAround(node, twin, picture) {
  for (; node !== picture; node = node.parentNode, twin = twin.parentNode) {
    for (const { name, value } of twin.attributes) node.setAttribute(name, value);
    const old = [...node.parentNode.children], fresh = [...twin.parentNode.children];
    for (const other of old) if (other !== node) other.remove();
    node.before(...fresh.slice(0, fresh.indexOf(twin)));
    node.after(...fresh.slice(fresh.indexOf(twin) + 1));
  }
}

// Keys pressed in a panel are its own: the notebook would take `d d` to delete the cell.
function keepKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.shiftKey) return;
  event.stopPropagation();
  if (event.key === "Escape") focusCell(event.target);
}

// ipywidgets would cut a slider's number to its range, and only the kernel could empty an answer
// box, by when the next answer is under way. So the text goes to the panel as it is.
function handOver(field) {
  const control = field.closest?.("[class*=perfect-play-typed-]");
  if (!control || !field.matches("input, .widget-readout")) return;
  const handle = control.querySelector("[role=slider]");
  const [place, before] = handle ? ["textContent", `${+handle.ariaValueNow}`] : ["value", ""];
  const typed = field[place], [key] = control.className.match(/perfect-play-typed-\d+/);
  if (typed === before) return;
  field[place] = before;
  viewOf(panelOf(control)).dispatchEvent(new CustomEvent("typed", { detail: { key, typed } }));
}

function onBlurAnywhere({ target }) {
  if (target.matches?.(".widget-readout")) handOver(target);
}

function onClickAnywhere(event) {
  if (event.detail > 1 && event.target.closest?.(".perfect-play-once")) event.stopPropagation();
}

function onKeyAnywhere(event) {
  const panel = panelOf(event.target);
  if (!panel) return;
  if (event.key === "Enter" && !event.isComposing) handOver(event.target);
  panel.addEventListener("keydown", keepKey);
}

// ipywidgets tells a screen reader neither a slider's name nor which button is down.
function nameControls(panel) {
  for (const slider of panel?.querySelectorAll(".widget-slider") ?? []) {
    const name = slider.querySelector("label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
  }
  for (const button of panel?.querySelectorAll(".widget-toggle-button") ?? []) {
    button.setAttribute("aria-pressed", button.classList.contains("mod-active"));
  }
}

async function render({ model: screen, el }) {
  const model = await screen.widget_manager.get_model(screen.get("view_id"));
  if (!document.perfectPlayListens) {
    document.perfectPlayListens = true;
    document.addEventListener("keydown", onKeyAnywhere, true);
    document.addEventListener("blur", onBlurAnywhere, true);
    document.addEventListener("click", onClickAnywhere, true);
    document.addEventListener("focusin", ({ target }) => (document.perfectPlayFocus = target));
  }
  el.classList.add("perfect-play-view", "mathjax_ignore", "tex2jax_ignore");
  el.innerHTML = `<div class="perfect-play-problem" role="alert"></div>
    <div class="perfect-play-note" role="status"></div>
    <div class="perfect-play-picture" tabindex="-1"></div>`;
  const [problem, note, picture] = el.children;
  const targets = (holder = picture) => [...holder.querySelectorAll("[data-key]")];
  let stop; // The picture is one stop for Tab, and the arrows move within it.

  function stopAt(target) {
    stop?.removeAttribute("tabindex");
    stop = target ?? stop;
    target?.setAttribute("tabindex", 0);
  }

  function keepInSight() {
    const x = picture.scrollWidth * picture.firstChild?.dataset.interest;
    const middle = picture.scrollLeft + picture.clientWidth / 2;
    if (Math.abs(x - middle) > picture.clientWidth / 2 - 30) picture.scrollLeft += x - middle;
  }

  function draw() {
    // A control that has just been hidden hands its focus to the picture.
    const last = document.perfectPlayFocus;
    const lost = el.parentElement?.contains(last) && !last.getClientRects().length
      && [last, document.body].includes(document.activeElement);
    const focused = lost || picture.contains(document.activeElement);
    const interest = picture.firstChild?.dataset.interest;
    const fresh = Object.assign(document.createElement("div"), { innerHTML: model.get("svg") });
    const same = targets(fresh).find((target) => target.dataset.key === stop?.dataset.key);
    if (same && stop.isConnected) redrawAround(stop, same, picture);
    else {
      if (focused) picture.focus({ preventScroll: true });
      picture.replaceChildren(...fresh.children);
      stopAt(same ?? (stop ? nearest(targets(), centre(stop)) : targets()[0]));
    }
    if (focused) (stop?.isConnected ? stop : picture).focus({ preventScroll: true });
    if (interest !== picture.firstChild?.dataset.interest) keepInSight();
    nameControls(el.parentElement);
  }

  function write() {
    // The note never gives room back, so that the picture under it stays put.
    if (note.textContent) note.style.minHeight = `max(2.7em, ${inEms(note)}em)`;
    if (note.textContent !== model.get("note")) note.textContent = model.get("note");
    problem.textContent = model.get("problem");
    el.classList.toggle("perfect-play-note-below", model.get("note_below"));
  }

  // In a grid, `choose` gives the cell from the grid's size and the cell that is picked now.
  function press(target, choose = (_size, at) => at) {
    let cell = [];
    if (target.dataset.grid) {
      const [columns, rows, ...at] = target.dataset.grid.split(" ").map(Number);
      const [column, row] = choose([columns, rows], at);
      cell = [within(column, columns), within(row, rows)];
      target.dataset.grid = [columns, rows, ...cell].join(" ");
    }
    model.send({ key: target.dataset.key, cell });
  }

  function move(target, [dx, dy]) {
    if (target.dataset.grid) return press(target, (_size, [x, y]) => [x + dx, y + dy]);
    // On a slide, Left and Right are the deck's, so Up and Down go through everything in order.
    const all = targets(), next = all[all.indexOf(target) + dx + dy];
    stopAt((presenting() ? next : nearest(all, centre(target), [dx, dy]) ?? next) ?? target);
    stop.focus();
  }

  picture.addEventListener("click", ({ target, detail, clientX, clientY }) => {
    // The second half of a double click would land on a picture that has changed.
    if (!target.dataset.key || (detail > 1 && !target.dataset.grid)) return;
    stopAt(target);
    target.focus({ preventScroll: true });
    const { left, top, width, height } = target.getBoundingClientRect();
    press(target, ([x, y]) => [(x * (clientX - left)) / width, (y * (clientY - top)) / height]);
  });
  picture.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    if (key === " ") event.preventDefault();
    if (!target.dataset.key) return;
    if (key in ARROWS) {
      event.preventDefault();
      move(target, ARROWS[key]);
    } else if ((key === "Enter" || key === " ") && !event.repeat) press(target);
  });
  el.addEventListener("typed", ({ detail }) => model.send(detail));

  function fallAsleep() {
    el.parentElement?.classList.add("perfect-play-asleep");
    for (const target of targets()) target.remove();
    note.textContent = "";
    problem.textContent = model.get("asleep");
  }

  const kernel = model.widget_manager?.kernel;
  const onStatus = (_kernel, status) => GONE.includes(status) && fallAsleep();
  kernel?.statusChanged.connect(onStatus);
  kernel?.disposed.connect(fallAsleep);
  model.on("change:svg", draw);
  model.on("change:note change:problem", write);
  draw();
  write();
  const watcher = new ResizeObserver(() => {
    nameControls(el.parentElement);
    const room = 20 * Math.floor(el.clientWidth / 20); // in steps, so that few reports are sent
    if (!room || room === model.get("room")) return;
    note.style.minHeight = "";
    keepInSight();
    model.set("room", room);
    model.save_changes();
  });
  watcher.observe(el);
  return () => {
    watcher.disconnect();
    model.off(null, draw);
    model.off(null, write);
    kernel?.statusChanged.disconnect(onStatus);
    kernel?.disposed.disconnect(fallAsleep);
  };
}

export default { render };

// The table view. It shows the server's counters under the taps that are still in the queue. The last tap wins.
const table = document.getElementById("table");
const signal = document.getElementById("signal");
const resultLink = document.getElementById("result");
const LOOK_PAUSE = 20000;
const { url } = table.dataset;
const shipped = JSON.parse(table.dataset.state);
const { started } = shipped;
let hasHeard = false;
// The field being typed in, and its counter's value before the first keystroke.
let typing = null;
// Why what was last typed was not taken. It is said until the next tap or keystroke.
let typingFault = "";

function taps(status) {
  return queue.withStatus(status).filter((change) => change.url === url && change.started === started);
}

// With no signal the page comes from the device, and may be older than the server's last answer.
function lastKnown() {
  const kept = device.read(`table ${url}`);
  return kept?.now > shipped.now ? kept : shipped;
}

function currentCounters() {
  const counters = { ...shipped.counters, ...lastKnown().counters };
  for (const { field, mark } of taps("waiting")) {
    if (field in counters) counters[field] = { ...counters[field], ...mark };
  }
  return counters;
}

function drawCounters() {
  const counters = currentCounters();
  for (const control of table.querySelectorAll("[data-counter]")) {
    const { value, most } = counters[control.dataset.counter];
    if (control.matches("button")) {
      control.setAttribute("aria-pressed", value > 0);
      continue;
    }
    const [fewer, more] = control.querySelectorAll("button");
    const fatigue = control.dataset.counter.startsWith("fatigue");
    const limit = Number(table.dataset.exhaustedAt);
    const spent = fatigue ? limit > 0 && value >= limit : value === 0;
    const field = control.querySelector("input");
    if (field !== typing?.field && field.value !== String(value)) field.value = value;
    field.setAttribute("aria-invalid", field === typing?.field && Boolean(typingFault));
    control.querySelector("[data-note]").textContent = fatigue ? (spent ? table.dataset.exhausted : "") : `/ ${most}`;
    control.classList.toggle("spent", spent);
    fewer.setAttribute("aria-disabled", value <= 0);
    more.setAttribute("aria-disabled", value >= most);
  }
  for (const unit of table.querySelectorAll(".unit")) {
    unit.classList.toggle("gone", !counters[`figures:${unit.dataset.number}`].value);
  }
}

function signalState() {
  if (sender.trouble === "offline") return "waiting";
  if (sender.trouble || taps("refused").length) return "unsaved";
  if (taps("waiting").length || !hasHeard) return "saving";
  return "saved";
}

function draw() {
  drawCounters();
  const state = signalState();
  const text = typingFault || table.dataset[state];
  if (signal.textContent !== text) signal.textContent = text;
  signal.classList.toggle("good", state === "saved" && !typingFault);
  signal.classList.toggle("bad", state === "waiting" || state === "unsaved" || Boolean(typingFault));
  resultLink.setAttribute("aria-disabled", sender.trouble === "offline");
}

function describe(control, value) {
  const name = control.getAttribute("aria-label");
  if (!control.matches("button")) return `${name}: ${value}`;
  return `${name} ${value ? "✓" : "✕"}`;
}

function set(control, value) {
  const counter = currentCounters()[control.dataset.counter];
  if (value < 0 || value > counter.most) return;
  const clockShift = device.read(`table ${url}`)?.clockShift ?? 0;
  enqueue(control, { value, at: Math.max(Date.now() + clockShift, counter.at + 1) });
}

function enqueue(control, mark) {
  const field = control.dataset.counter;
  const earlier = taps("waiting").filter((change) => change.field === field);
  queue.add({
    kind: "counter",
    url,
    // A battle that is cancelled and started again begins with fresh counters.
    started,
    field,
    mark,
    label: describe(control, mark.value),
    place: table.dataset.place,
    page: location.pathname,
    resultPage: resultLink.pathname,
  });
  for (const change of earlier) queue.remove(change);
}

function count(control, value) {
  set(control, value);
  const unit = control.closest(".unit");
  const tirelessBelow = Number(unit?.dataset.tirelessBelow);
  if (control.dataset.counter.startsWith("fatigue") && tirelessBelow && value >= tirelessBelow) {
    set(unit.querySelector("[data-counter^=exhausted]"), 1);
  }
  sender.send();
}

function finishTyping() {
  if (!typing) return;
  const { control, changed } = typing;
  typing = null;
  // Only now can it cost a bonus: on the way to a number, a slip may have stood there.
  if (changed) count(control, currentCounters()[control.dataset.counter].value);
  draw();
}

// The open units are in the history's entry, so a reload and Back keep them.
function drawOpenUnits() {
  for (const unit of table.querySelectorAll(".unit")) {
    unit.querySelector(".unit-name").setAttribute("aria-expanded", Boolean(history.state?.[unit.id]));
  }
}

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  // Safari leaves the focus in a field when a button is tapped.
  finishTyping();
  typingFault = "";
  const control = button.closest("[data-counter]");
  if (!control) {
    const { id } = button.closest(".unit");
    history.replaceState({ ...history.state, [id]: !history.state?.[id] }, "");
    return drawOpenUnits();
  }
  const before = currentCounters()[control.dataset.counter].value;
  count(control, control === button ? 1 - before : before + Number(button.dataset.by));
});

// Each keystroke is kept. While the text is no number that fits, the counter has the value that it had before.
table.addEventListener("input", ({ target: field }) => {
  const control = field.closest("[data-counter]");
  const { value, most } = currentCounters()[control.dataset.counter];
  typing ??= { field, control, was: value };
  const text = field.value.trim();
  const fits = /^\d+$/.test(text) && Number(text) <= most;
  const wanted = fits ? Number(text) : typing.was;
  typingFault = text && !fits ? table.dataset.outOfRange.replace("{most}", most) : "";
  typing.changed = wanted !== typing.was;
  if (wanted !== value) set(control, wanted);
  sender.send();
  draw();
});

table.addEventListener("focusin", ({ target }) => target.matches("input") && target.select());
table.addEventListener("focusout", finishTyping);
addEventListener("pagehide", finishTyping);
table.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches("input")) return;
  // A phone's keyboard closes only when the field is left.
  if (byKeys) finishTyping();
  else target.blur();
});

// With no signal, the link would only lead to the browser's error page.
resultLink.addEventListener("click", (event) => sender.trouble === "offline" && event.preventDefault());

function showAnswer(answer, change) {
  hasHeard = true;
  queue.announce();
  if (change.id) {
    if (answer.refusal) sender.look();
    return;
  }
  // The battle is over, or no longer this player's. Its address says which.
  const isGone = answer.refusal && answer.refusal.code !== "server_error";
  if (isGone || answer.table?.open === false || restarted(answer.table)) location.reload();
}

function restarted(answered) {
  return answered && answered.started !== started;
}

async function keepThePage() {
  await navigator.serviceWorker.register(table.dataset.worker);
  const files = [...document.querySelectorAll("script[src], link[rel=stylesheet], img")].map(
    (file) => file.src ?? file.href,
  );
  const icons = [...table.querySelectorAll(".troop-icon")].map(
    (icon) => getComputedStyle(icon).maskImage.split('"')[1],
  );
  await (await caches.open("table")).addAll([...new Set([location.pathname, ...files, ...icons])]);
  await navigator.serviceWorker.ready;
  table.dataset.kept = "";
}

// Release 0.1.0 kept unsent taps among the counters, under the table's address and its start.
function takeOverOldTaps() {
  for (const key of device.keys(`table ${url} `)) {
    const counters = device.read(key)?.counters ?? {};
    for (const control of table.querySelectorAll("[data-counter]")) {
      const { value, at, unsent } = counters[control.dataset.counter] ?? {};
      if (unsent && at >= Date.parse(started)) enqueue(control, { value, at });
    }
    device.remove(key);
  }
}

takeOverOldTaps();
sender.page = { url, showsSignal: true, look: () => ({ kind: "counter", url }), show: showAnswer };
document.addEventListener("queue", draw);
draw();
drawOpenUnits();
sender.look();
setInterval(() => document.hidden || sender.look(), LOOK_PAUSE);
// Browsers allow this on HTTPS and on localhost only.
if ("serviceWorker" in navigator) keepThePage().catch(() => {});

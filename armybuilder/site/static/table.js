// The table view. It shows the server's counters under the taps that are still in the queue. The last tap wins.
const table = document.getElementById("table");
const signal = document.getElementById("signal");
const resultLink = document.getElementById("result");
const LOOK_PAUSE = 20000;
const { url } = table.dataset;
const shipped = JSON.parse(table.dataset.state);
const { started } = shipped;
let hasHeard = false;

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
    const output = control.querySelector("output");
    if (output.value !== String(value)) output.value = value;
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
  if (signal.textContent !== table.dataset[state]) signal.textContent = table.dataset[state];
  signal.classList.toggle("good", state === "saved");
  signal.classList.toggle("bad", state === "waiting" || state === "unsaved");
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

table.addEventListener("click", ({ target }) => {
  const control = target.closest("button")?.closest("[data-counter]");
  if (!control) return;
  const key = control.dataset.counter;
  const before = currentCounters()[key].value;
  const value = control.matches("button") ? 1 - before : before + Number(target.dataset.by);
  set(control, value);
  const unit = control.closest(".unit");
  const tirelessBelow = Number(unit?.dataset.tirelessBelow);
  if (key.startsWith("fatigue") && tirelessBelow && value >= tirelessBelow) {
    set(unit.querySelector("[data-counter^=exhausted]"), 1);
  }
  sender.send();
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
  await (await caches.open("table")).addAll([...new Set([location.pathname, ...files])]);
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
sender.look();
setInterval(() => document.hidden || sender.look(), LOOK_PAUSE);
// Browsers allow this on HTTPS and on localhost only.
if ("serviceWorker" in navigator) keepThePage().catch(() => {});

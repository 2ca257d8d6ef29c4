// The table view. A tap is kept on the device first, and sent when there is a signal. For each counter the last tap wins.
const table = document.getElementById("table");
const signal = document.getElementById("signal");
const RETRY_PAUSE = 4000;
const LOOK_PAUSE = 20000;
// A battle that is cancelled and started again begins with fresh counters.
const place = `table ${table.dataset.url} ${table.dataset.started}`;

const { counters } = JSON.parse(table.dataset.state);
let clockShift = 0; // the server's clock less ours
let sending = false;
let refused = "";
let timer;

function merge(others) {
  for (const [key, other] of Object.entries(others)) {
    if (key in counters && other.at >= counters[key].at) counters[key] = other;
  }
}

function recall() {
  try {
    const kept = JSON.parse(localStorage.getItem(place));
    clockShift = kept.clockShift;
    merge(kept.counters);
  } catch {
    // Nothing is kept yet, or the browser keeps nothing.
  }
}

function keep() {
  try {
    localStorage.setItem(place, JSON.stringify({ counters, clockShift }));
  } catch {
    // The counters still work while the page is open.
  }
}

const unsent = () => Object.entries(counters).filter(([, counter]) => counter.unsent);

function draw() {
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

function set(key, value) {
  const counter = counters[key];
  if (value < 0 || value > counter.most) return;
  counters[key] = { ...counter, value, at: Math.max(Date.now() + clockShift, counter.at + 1), unsent: true };
}

async function send() {
  clearTimeout(timer);
  if (sending) return;
  sending = true;
  const batch = unsent();
  const body = JSON.stringify({
    counters: Object.fromEntries(batch.map(([key, { value, at }]) => [key, { value, at }])),
  });
  const options = batch.length ? { method: "POST", body } : {};
  const headers = { "X-CSRFToken": csrfToken(), "Accept-Language": document.documentElement.lang };
  let arrived = false;
  try {
    const response = await fetch(table.dataset.url, { ...options, headers, signal: AbortSignal.timeout(10000) });
    const answer = await response.json();
    refused = response.ok || response.status >= 429 ? "" : answer.error.message;
    if ((arrived = response.ok)) {
      clockShift = answer.now - Date.now();
      // What was not tapped again meanwhile is as the server has it.
      const sent = new Map(batch);
      for (const [key, counter] of Object.entries(answer.counters)) {
        if (key in counters && (!counters[key].unsent || counters[key] === sent.get(key))) counters[key] = counter;
      }
      keep();
      draw();
      if (!answer.open) return location.reload();
    }
  } catch {
    // No signal.
  }
  sending = false;
  signal.textContent = refused || (arrived ? table.dataset.saved : table.dataset.waiting);
  signal.className = `grow ${arrived ? "good" : "bad"}`;
  timer = setTimeout(send, !unsent().length ? LOOK_PAUSE : arrived ? 0 : RETRY_PAUSE);
}

table.addEventListener("click", ({ target }) => {
  const control = target.closest("button")?.closest("[data-counter]");
  if (!control) return;
  const key = control.dataset.counter;
  recall();
  set(key, control.matches("button") ? 1 - counters[key].value : counters[key].value + Number(target.dataset.by));
  const unit = control.closest(".unit")?.dataset;
  if (key.startsWith("fatigue") && Number(unit.tirelessBelow) && counters[key].value >= unit.tirelessBelow) {
    set(`exhausted:${unit.number}`, 1);
  }
  keep();
  draw();
  if (signal.matches(".good")) signal.textContent = table.dataset.saving;
  clearTimeout(timer);
  timer = setTimeout(send, 400);
});

// The result's form is filled in from what the server has.
document.getElementById("result").addEventListener("click", async (event) => {
  if (!unsent().length) return;
  event.preventDefault();
  while (sending) await new Promise((resolve) => setTimeout(resolve, 50));
  await send();
  if (!unsent().length || refused) location.assign(event.target.href);
});

async function keepThePage() {
  await navigator.serviceWorker.register(table.dataset.worker);
  const files = [...document.querySelectorAll("script[src], link[rel=stylesheet], img")].map(
    (file) => file.src ?? file.href,
  );
  await (await caches.open("table")).addAll([...new Set([location.pathname, ...files])]);
  await navigator.serviceWorker.ready;
  table.dataset.kept = "";
}

recall();
draw();
send();
// Browsers allow this on HTTPS and on localhost only.
if ("serviceWorker" in navigator) keepThePage().catch(() => {});
addEventListener("online", send);
document.addEventListener("visibilitychange", send);

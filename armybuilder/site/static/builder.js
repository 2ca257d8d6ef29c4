// Sends the builder's edits one at a time, in order, and morphs each answer into the page.
// An edit is read at the tap and kept until the server has answered, so no redraw or lost signal can drop it.
//
//   data-offer   a whole edit
//   data-edit    an edit of the enclosing data-about; on a field, its name and value are added
//   data-confirm what to ask first
//   data-toggle  the id of a row to open or close
const workbench = document.getElementById("workbench");
const notice = document.getElementById("notice");
const builder = () => document.getElementById("builder");
const TYPING_PAUSE = 900;
const RETRY_PAUSE = 3000;
const DOUBLE_TAP = 400;

const queue = [];
const unsent = new Set(); // fields whose text a redraw must leave alone
let sending = false;
let retryTimer, typingTimer, keepMine, onceSaved, lastTap, noticeIsPassing;

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => !(name === "value" && unsent.has(element));

function tell(message, ...buttons) {
  notice.hidden = false;
  notice.firstElementChild.textContent = message;
  for (const button of notice.querySelectorAll("button")) button.hidden = !buttons.includes(button.dataset.notice);
}

function enqueue(job) {
  queue.push({ ...job, key: freshKey() });
  sendNext();
}

function editOf(control) {
  if (control.dataset.offer) return JSON.parse(control.dataset.offer);
  return { ...JSON.parse(control.closest("[data-about]")?.dataset.about ?? "{}"), ...JSON.parse(control.dataset.edit) };
}

async function saveField(field) {
  clearTimeout(typingTimer);
  const edit = editOf(field);
  const { name, value } = field;
  if ("pick" in field.dataset) {
    const choice = `${field.labels[0].firstChild.textContent.trim()}: ${field.selectedOptions[0].text}.`;
    field.value = "";
    if (value && (await agreed(field, choice))) enqueue({ control: field, edit: { ...edit, [name]: value } });
    return;
  }
  const waiting = queue.findLast((job) => job.control === field);
  const emptied = field.matches("[inputmode=numeric]") && !value.trim();
  if (emptied || (waiting ? waiting.typed === value : !queue.length && field.dataset.was === value)) {
    if (emptied) field.value = field.dataset.was;
    if (!waiting) unsent.delete(field);
    return;
  }
  const change = { set: { [name]: value }, was: { [name]: field.dataset.was } };
  enqueue({
    control: field,
    typed: value,
    label: field.selectedOptions?.[0].text ?? value,
    edit: { ...edit, ...change },
  });
}

// A tap on − or + shows at once, however long its answer takes.
function showWaitingTaps() {
  for (const stepper of new Set(queue.map((job) => job.edit?.by && job.control?.closest(".stepper")))) {
    const field = stepper?.querySelector("input");
    if (!field || unsent.has(field)) continue;
    const taps = queue.filter((job) => job.edit?.by && stepper.contains(job.control));
    field.value = taps.reduce((count, job) => Math.max(count + job.edit.by, 0), Number(field.dataset.was));
  }
}

function openRows(job) {
  const rows = new Set([...builder().querySelectorAll("[aria-expanded=true]")].map((row) => row.dataset.toggle));
  if (job.toggle && !rows.delete(job.toggle)) rows.add(job.toggle);
  rows.delete(job.control?.dataset.closes);
  return [...rows].join(" ");
}

async function sendNext() {
  workbench.classList.toggle(
    "busy",
    queue.some((job) => job.edit),
  );
  showWaitingTaps();
  if (sending) return;
  clearTimeout(retryTimer);
  const job = queue[0];
  if (!job) return onceSaved?.();
  sending = true;
  const values = { idempotency_key: job.key, open: openRows(job), revision: builder().dataset.revision };
  if (job.edit) values.edit = JSON.stringify(job.edit);
  const headers = { "X-CSRFToken": csrfToken() };
  job.answer = null;
  // A failed connection rejects; every answer, good or bad, reaches beforeSwap.
  await htmx
    .ajax("POST", workbench.dataset.url, { source: workbench, target: "#builder", swap: "morph", values, headers })
    .catch(() => {});
  sending = false;
  const status = job.answer?.status ?? 0;
  if (status !== 200 && status !== 413) return failed(job, status);
  queue.shift();
  if (job.retried) notice.hidden = true;
  if (status === 200) settle(job);
  else tell(errorIn(job.answer), "close");
  sendNext();
}

function errorIn(answer) {
  try {
    return JSON.parse(answer.responseText).error.message;
  } catch {
    return workbench.dataset.offline;
  }
}

function failed(job, status) {
  onceSaved = null;
  if (!job.control) {
    // Only a look for news: nothing of the player's is at stake.
    queue.shift();
    return sendNext();
  }
  job.retried = true;
  const passing = status === 0 || status === 429 || status > 500;
  if (passing) tell(workbench.dataset.offline, "retry");
  else tell(errorIn(job.answer), "retry", "reload");
  if (passing) retryTimer = setTimeout(sendNext, RETRY_PAUSE);
}

function scrollsWithPage(element) {
  const summary = element.closest(".summary");
  return !element.closest(".dock") && !(summary && getComputedStyle(summary).position === "sticky");
}

workbench.addEventListener("htmx:beforeSwap", (event) => {
  const job = queue[0];
  const { control } = job;
  job.answer = event.detail.xhr;
  job.focused = document.activeElement;
  job.row = control?.closest(".entry, .card");
  const inHand = job.focused.closest(".entry");
  job.homes = [
    inHand,
    inHand?.previousElementSibling,
    inHand?.nextElementSibling,
    job.focused.closest(".card"),
    job.row,
  ];
  job.card = control?.closest(".card");
  // What the player is working at stays where it is on the screen; failing that, the first row in sight.
  const top = (element) => element.getBoundingClientRect().top;
  job.anchors = [
    job.focused.matches("input, textarea") && job.focused,
    control,
    job.row,
    ...builder().querySelectorAll(".heading, .entry"),
  ]
    .filter((element) => element && top(element) >= 0 && top(element) < innerHeight && scrollsWithPage(element))
    .map((element) => [element, top(element)]);
  if (job.answer.status === 200 && "typed" in job && control.value === job.typed) unsent.delete(control);
});

function settle(job) {
  const { outcome, message, newRow } = builder().dataset;
  document.title = document.title.replace(/^.*(?= · )/, () => builder().querySelector("h1").textContent);
  const [anchor, top] = job.anchors.find(([element]) => element.isConnected) ?? [];
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);

  const row = newRow && document.getElementById(newRow);
  // Show what was just added, unless it was asked for from the side column or the dock.
  if (row && job.card?.contains(row)) {
    row.querySelector("button").focus({ preventScroll: true });
    row.scrollIntoView({ block: row.querySelector(".panel") ? "start" : "nearest" });
  } else if (job.focused !== document.body && !builder().contains(document.activeElement) && !job.focused.isConnected) {
    const home = job.homes.find((element) => element?.isConnected && element.querySelector("a, button"));
    (home?.querySelector("a, button") ?? builder().querySelector("#problems h2")).focus({ preventScroll: true });
  }
  if (job.edit && byKeys && builder().contains(document.activeElement))
    document.activeElement.scrollIntoView({ block: "nearest" });

  if (message && !job.quiet) return report(job, outcome, message);
  if (job.edit && noticeIsPassing) notice.hidden = true;
  // This page's own edits are no conflict for the values typed behind them.
  for (const { edit, control: field } of queue.filter((next) => "typed" in next)) {
    if (field.name in edit.was) edit.was[field.name] = field.dataset.was;
  }
}

function report(job, outcome, message) {
  onceSaved = null;
  // News from another tab stays until it is closed; a refusal goes with the next good edit.
  noticeIsPassing = !["changed_elsewhere", "also_changed", "withdrawn"].includes(outcome);
  if (outcome === "changed_elsewhere" && "typed" in job) {
    keepMine = { control: job.control, edit: { ...job.edit, was: {} } };
    return tell(`${message} (${job.label})`, "mine", "close");
  }
  tell(message, "close");
}

// The second half of a double tap: on the same spot, whatever stands there by now, or while the first still waits.
function isEcho(event, control) {
  const earlier = lastTap;
  lastTap = control.dataset.toggle ? null : event;
  if (control.dataset.toggle || control.closest(".stepper, .dock, [data-repeats]")) return false;
  const near =
    earlier && event.detail && Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY) < 12;
  const edit = JSON.stringify(editOf(control));
  return (
    (near && event.timeStamp - earlier.timeStamp < DOUBLE_TAP) || queue.some((job) => JSON.stringify(job.edit) === edit)
  );
}

workbench.addEventListener("click", async (event) => {
  const control = event.target.closest("button[data-edit], button[data-offer], button[data-toggle]");
  // While edits wait, a button may be about to wake: Undo after a first tap, say.
  if (!control || (control.getAttribute("aria-disabled") === "true" && !queue.length) || isEcho(event, control)) return;
  // Safari leaves the focus in a field when a button is tapped, so its text is not saved yet.
  saveFocusedField();
  if (control.dataset.toggle) return enqueue({ control, toggle: control.dataset.toggle });
  const edit = editOf(control);
  if (!control.dataset.confirm || (await agreed(control))) enqueue({ control, edit });
});

function saveFocusedField() {
  if (unsent.has(document.activeElement) && document.activeElement.dataset.edit) saveField(document.activeElement);
}

workbench.addEventListener("input", ({ target }) => {
  lastTap = null;
  if (target.matches("select")) return;
  unsent.add(target);
  clearTimeout(typingTimer);
  if (target.closest(".stepper") && target.value.trim())
    typingTimer = setTimeout(() => saveField(target), TYPING_PAUSE);
});

workbench.addEventListener("change", ({ target }) => target.dataset.edit && saveField(target));

workbench.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (queue.some((job) => job.control === form) || Date.now() - form.sentAt < DOUBLE_TAP) return;
  form.sentAt = Date.now();
  enqueue({ control: form, edit: { ...editOf(form), ...Object.fromEntries(new FormData(form)) } });
});

// A number is nearly always replaced, not amended.
workbench.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());

workbench.addEventListener("keydown", (event) => {
  // On a closed list each arrow or letter would be an edit, buying or swapping on its way.
  const chooses = /^(Arrow.*|Page.*|Home|End|.)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.target.matches("select") && chooses && event.target.showPicker) {
    event.preventDefault();
    event.target.showPicker();
  }
  const opener =
    event.key === "Escape" && event.target.closest(".entry, #builder")?.querySelector('[aria-expanded="true"]');
  if (opener && !event.target.matches("input, textarea, select")) {
    opener.focus();
    opener.click();
  }
});

// Text that is still being typed keeps the browser's own undo.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || unsent.has(event.target)) return;
  // By position too, for a Russian layout.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  document.getElementById(letter === "y" || event.shiftKey ? "redo" : "undo").click();
});

notice.addEventListener("click", ({ target }) => {
  const choice = target.dataset.notice;
  if (choice === "retry") return sendNext();
  if (choice === "reload") {
    queue.length = 0;
    return location.reload();
  }
  if (choice) notice.hidden = true;
  if (choice === "mine") enqueue(keepMine);
});

// Print must show what was just typed, and Submit must send it.
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href^='/'], #submit");
  if (!exit || event.ctrlKey || event.metaKey) return;
  saveFocusedField();
  // With no signal a link may still be followed, after the browser's warning.
  if (!(exit.form ? queue.length : sending)) return;
  event.preventDefault();
  const { form, href } = exit;
  onceSaved = () => {
    onceSaved = null;
    if (form) form.requestSubmit();
    else location.assign(href);
  };
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) saveFocusedField();
  if (!document.hidden && !queue.length) enqueue({});
});
addEventListener("pageshow", (event) => {
  // Back may bring up a copy of the page from before its edits.
  if (event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward")
    enqueue({ quiet: true });
});
addEventListener("online", sendNext);
addEventListener("beforeunload", (event) => queue.some((job) => job.edit) && event.preventDefault());

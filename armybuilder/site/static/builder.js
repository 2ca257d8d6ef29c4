// Turns what the player does in the builder into changes in the queue. An edit is read at the tap, so no redraw can
// alter it.
//
//   data-offer   a whole edit
//   data-edit    an edit of the enclosing data-about; on a field, its name and value are added
//   data-confirm what to ask first
//   data-toggle  the id of a row to open or close, or of a choice to switch
//   data-closes  the id of a row to close afterwards
const TYPING_PAUSE = 900;
const DOUBLE_TAP = 400;

// The control behind each change that was made on this page, by the change's id.
const controls = new Map();
let typingTimer, onceSaved, lastTap, lastOpener;

// The open rows, and those that problems stand beside, are in the address, so a reload and Back keep them.
const pageFields = () => ({ open: [...openRows].join(" "), touched: builder().dataset.touched });

function noteOpenRows() {
  const address = new URL(location);
  for (const [name, value] of Object.entries(pageFields())) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
}

const wordsOf = (node) => node?.textContent.trim().replace(/\s+/g, " ");

// The change in the player's words, for telling them if it is refused.
function describe(control, value) {
  const row = control.closest(".entry, .card");
  const owner = wordsOf(row?.querySelector(".names b, .adder, .caption, h2"));
  const ownWords = wordsOf(control.labels?.[0]?.firstChild ?? control.querySelector("button") ?? control);
  const spoken = control.getAttribute("aria-label");
  let name = spoken ?? ownWords;
  if (owner && !name.includes(owner) && !control.closest("#settings, .work")) name = `${owner} · ${name}`;
  return value === undefined ? name : `${name}: ${value}`;
}

function addChange(control, details) {
  // A refused tap has been read by now. Refused text stays on offer until its field is typed in again.
  for (const refused of armyChanges("refused")) {
    if (!("typed" in refused) || refused.field === control.id) queue.remove(refused);
  }
  const change = queue.add({
    kind: "edit",
    url: workbench.dataset.url,
    page: location.pathname + location.search,
    place: wordsOf(builder().querySelector("h1")),
    revision: builder().dataset.revision,
    ...details,
  });
  controls.set(change.id, control);
}

function tap(control, edit, value) {
  const field = control.closest(".stepper")?.querySelector("input")?.id;
  addChange(control, { edit, field, label: describe(control, value) });
  sender.send();
}

// Each keystroke is kept. It carries the value and the revision that the player saw before the first one.
function keepTyped(field) {
  const { id, name, value } = field;
  const earlier = armyChanges("typing", "waiting").findLast((change) => change.field === id);
  const draft = earlier?.status === "typing" ? earlier : null;
  const was = draft?.edit.was[name] ?? expectedValue(field);
  const emptied = field.matches("[inputmode=numeric]") && !value.trim();
  // Behind a waiting edit, even the old value may be a change.
  const unchanged = value === was && !armyChanges("waiting").some((change) => !change.field);
  if (!emptied && !unchanged) {
    addChange(field, {
      status: "typing",
      field: id,
      typed: value,
      label: describe(field, field.selectedOptions?.[0].text ?? value),
      revision: earlier?.revision ?? builder().dataset.revision,
      edit: { ...editOf(field), set: { [name]: value }, was: { [name]: was } },
    });
  }
  if (draft) queue.remove(draft);
}

function finishTyping() {
  clearTimeout(typingTimer);
  sender.finishTyping();
  for (const field of beingTyped) {
    if (!field.dataset.edit) continue;
    beingTyped.delete(field);
    if (field.matches("[inputmode=numeric]") && !field.value.trim()) field.value = expectedValue(field);
  }
}

async function pick(list) {
  const { name, value } = list;
  const edit = { ...editOf(list), [name]: value };
  const choice = list.selectedOptions[0].text;
  list.value = "";
  if (value && (await agreed(list, `${wordsOf(list.labels[0]?.firstChild)}: ${choice}.`))) tap(list, edit, choice);
}

// The second half of a double tap: on the same spot, whatever stands there by now.
function isEcho(event, control) {
  const earlier = lastTap;
  lastTap = control.dataset.toggle ? null : event;
  if (control.dataset.toggle || control.closest(".stepper, .dock, [data-repeats]")) return false;
  // Nothing can be removed twice.
  if (control.dataset.taps && control.matches(".danger")) return true;
  if (!earlier || !event.detail || event.timeStamp - earlier.timeStamp >= DOUBLE_TAP) return false;
  return Math.hypot(event.clientX - earlier.clientX, event.clientY - earlier.clientY) < 12;
}

// A row that closes may take its own button with it.
function focusBefore(hidden) {
  const buttons = [...builder().querySelectorAll("button")];
  const before = buttons.slice(0, buttons.indexOf(hidden)).findLast((button) => button.offsetParent);
  before?.focus({ preventScroll: true });
}

function toggle(opener) {
  // Both open under the same pair of buttons, where the second would be off the screen.
  for (const other of opener.closest(".adders")?.querySelectorAll("[data-toggle]") ?? []) {
    if (other !== opener) openRows.delete(other.dataset.toggle);
  }
  if (!openRows.delete(opener.dataset.toggle)) openRows.add(opener.dataset.toggle);
  lastOpener = opener;
  showOpenRows();
  if (!opener.offsetParent) focusBefore(opener);
  noteOpenRows();
  sender.look();
}

// A long list closes, and the player stays where it began.
function closeRow(id) {
  openRows.delete(id);
  showOpenRows();
  const opener = builder().querySelector(`[data-toggle="${id}"]`);
  if (!opener) return;
  if (!opener.offsetParent) return focusBefore(opener);
  opener.focus({ preventScroll: true });
  if (topOf(opener) < 0) opener.scrollIntoView({ block: "center" });
}

workbench.addEventListener("click", async (event) => {
  const control = event.target.closest("button[data-edit], button[data-offer], button[data-toggle]");
  if (!control) return;
  // Safari leaves the focus in a field when a button is tapped, so its text is not on its way yet.
  finishTyping();
  // While edits wait, a button may be about to wake: Undo after a first tap, say.
  if (control.getAttribute("aria-disabled") === "true" && !armyChanges("waiting").length) return;
  if (isEcho(event, control)) return;
  if (control.dataset.toggle) return toggle(control);

  const on = control.getAttribute("aria-pressed") === "false";
  const switched = switchEdit(control, on);
  if (switched) return tap(control, switched, on ? "✓" : "✕");
  const edit = editOf(control);
  if (control.dataset.confirm && !(await agreed(control))) return;
  // First, since the edit takes the open rows along.
  if (control.dataset.closes) closeRow(control.dataset.closes);
  tap(control, edit);
});

workbench.addEventListener("input", ({ target }) => {
  lastTap = null;
  if (target.matches("select")) return;
  beingTyped.add(target);
  if (target.dataset.edit) keepTyped(target);
  clearTimeout(typingTimer);
  if (target.closest(".stepper") && target.value.trim()) typingTimer = setTimeout(finishTyping, TYPING_PAUSE);
});

workbench.addEventListener("change", ({ target }) => {
  if ("pick" in target.dataset) return pick(target);
  if (target.matches("select[data-edit]")) keepTyped(target);
  finishTyping();
});

// Text that ends as it began fires no change.
workbench.addEventListener("focusout", ({ target }) => beingTyped.has(target) && finishTyping());

workbench.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (Date.now() - form.sentAt < DOUBLE_TAP) return;
  form.sentAt = Date.now();
  tap(form, { ...editOf(form), ...Object.fromEntries(new FormData(form)) }, form.elements.figures.value);
});

// Print must show what was just typed, and Submit must send it.
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href^='/'], #submit");
  if (!exit || event.ctrlKey || event.metaKey) return;
  finishTyping();
  const { form, href } = exit;
  // With no signal a link may still be followed: the next page sends the queue on.
  if (!armyChanges("waiting").length || (sender.trouble && !form)) return;
  event.preventDefault();
  onceSaved = () => (form ? form.requestSubmit() : location.assign(href));
});

document.addEventListener("queue", () => {
  if (sender.trouble && !sender.busy) onceSaved = null;
  if (!onceSaved || armyChanges("waiting").length) return;
  const leave = onceSaved;
  onceSaved = null;
  leave();
});

// `changes` are those that the answer settles; after a mere look there are none.
function showAnswer({ builder: fresh, refusal }, change, changes) {
  const control = change.id ? controls.get(change.id) : lastOpener;
  for (const { id } of changes) controls.delete(id);
  if (refusal) onceSaved = null;
  if (!fresh) {
    // The army is gone, or no longer this player's. Its address says which.
    if (!change.id && refusal.code !== "server_error") location.reload();
    return;
  }
  // The site was upgraded, and this page lacks the new styles and scripts. What waits stays in the queue.
  if (fresh.dataset.release !== builder().dataset.release) return location.reload();
  const { outcome, message, newRow } = fresh.dataset;
  // A row that was toggled meanwhile is not in this answer yet.
  if (!sender.lookWanted) openRows = openIn(fresh);
  else if (openIn(fresh).has(`roll-${newRow}`)) openRows.add(`roll-${newRow}`);
  redraw(fresh, control);
  if (change.id && byKeys && builder().contains(document.activeElement)) {
    document.activeElement.scrollIntoView({ block: "nearest" });
  }
  noteOpenRows();
  // After a mere look, the page simply shows the army as it is.
  if (change.id && outcome && !refusal) {
    onceSaved = null;
    notice.tell(message, outcome);
  } else if (change.id && notice.newsCode === "side_effect") {
    notice.tell("", "");
  }
  queue.announce();
}

sender.page = {
  url: workbench.dataset.url,
  look: () => ({ kind: "edit", url: workbench.dataset.url, revision: builder().dataset.revision }),
  fields: pageFields,
  show: showAnswer,
};

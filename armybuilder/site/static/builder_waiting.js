// Shows the builder's edits at once, before the server has answered them.
const workbench = document.getElementById("workbench");
const builder = () => document.getElementById("builder");
// The fields that the player is typing in. A redraw leaves their text alone.
const beingTyped = new Set();

function editOf(control) {
  if (control.dataset.offer) return JSON.parse(control.dataset.offer);
  return { ...JSON.parse(control.closest("[data-about]")?.dataset.about ?? "{}"), ...JSON.parse(control.dataset.edit) };
}

function armyChanges(...statuses) {
  return queue.all().filter(({ url, status }) => url === workbench.dataset.url && statuses.includes(status));
}

// What a field will hold once the waiting edits are saved.
function expectedValue(field) {
  let value = field.dataset.was;
  for (const change of armyChanges("waiting")) {
    if (change.field !== field.id) continue;
    value = change.typed ?? String(Math.max((Number(value) || 0) + change.edit.by, 0));
  }
  return value;
}

// A chip's edit, made to switch it on or off. Null for any other control.
function switchEdit(control, on) {
  const edit = editOf(control);
  if (!control.matches("[aria-pressed][data-edit]")) return null;
  if (!edit.set) return { ...edit, on };
  const [name] = Object.keys(edit.set);
  return { ...edit, set: { [name]: on } };
}

function showWaitingButton(button, edits) {
  const placeOf = (edit) => edits.lastIndexOf(JSON.stringify(edit));
  if (switchEdit(button, true)) {
    const lastOn = placeOf(switchEdit(button, true));
    const lastOff = placeOf(switchEdit(button, false));
    if (lastOn !== lastOff) button.setAttribute("aria-pressed", lastOn > lastOff);
    return;
  }
  // Only the server knows what the other buttons will do, so they count their taps.
  if (button.parentElement.matches(".stepper:has(input)")) return;
  const own = JSON.stringify(editOf(button));
  const taps = edits.filter((edit) => edit === own).length;
  if (taps) button.dataset.taps = taps;
  else delete button.dataset.taps;
}

function savingState() {
  if (armyChanges("typing", "refused").length) return "unsaved";
  if (!armyChanges("waiting").length) return "saved";
  return sender.trouble ? "unsaved" : "saving";
}

function showWaitingEdits() {
  workbench.dataset.saving = savingState();
  const waiting = armyChanges("waiting");
  for (const id of new Set(waiting.map((change) => change.field))) {
    const field = id && document.getElementById(id);
    if (!field || beingTyped.has(field)) continue;
    const value = expectedValue(field);
    if (field.value !== value) field.value = value;
  }
  showExpectedPoints(waiting);
  if (!waiting.length) {
    // Another tab may have sent them, or the server may have failed: then no redraw has cleared the counts.
    for (const button of workbench.querySelectorAll("[data-taps]")) delete button.dataset.taps;
    return;
  }
  document.getElementById("undo").removeAttribute("aria-disabled");
  const edits = waiting.map((change) => JSON.stringify(change.edit));
  for (const button of workbench.querySelectorAll("button[data-edit], button[data-offer]")) {
    showWaitingButton(button, edits);
  }
}

document.addEventListener("queue", showWaitingEdits);

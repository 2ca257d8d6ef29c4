// Puts each change to a plan in the device's queue, and draws the server's answer under whatever still waits.
const planning = document.getElementById("planning");
const TYPING_PAUSE = 800;
let typingTimer;
// The text of a button that was pressed while changes were on their way.
let heldButton = null;

function planChanges(...statuses) {
  return queue.all().filter(({ url, status }) => url === planning.dataset.url && statuses.includes(status));
}

function keep(details) {
  const { url, place } = planning.dataset;
  return queue.add({ kind: "plan", url, place, page: location.pathname, ...details });
}

field.onMove = (piece, place) => {
  const label = `${piece.dataset.name} → ${place.ariaLabel}`;
  const placing = { place: place.dataset.place, wing: place.dataset.wing || null };
  keep({ field: piece.id, value: place.id, label, edit: { units: { [piece.dataset.number]: placing } } });
  document.getElementById("moved").textContent = label;
  sender.send();
};

function setting({ dataset }, value) {
  return { [dataset.sets]: dataset.key ? { [dataset.key]: value } : value };
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "number") return Math.min(Math.max(Math.trunc(control.value), 0), control.max);
  if (control.dataset.sets === "general_leads") return Number(control.value) || null;
  return control.value || null;
}

planning.addEventListener("change", ({ target }) => {
  if (target.matches("textarea")) return sender.finishTyping();
  const value = valueOf(target);
  const label = `${target.dataset.name} ${target.selectedOptions?.[0].text ?? ""}`.trim();
  keep({ field: target.id, value, label, edit: setting(target, value) });
  showWaiting();
  sender.send();
});

planning.addEventListener("input", ({ target }) => {
  if (!target.matches("textarea")) return;
  const earlier = planChanges("waiting", "typing", "refused").filter((change) => change.field === target.id);
  const last = earlier.findLast(({ status }) => status !== "refused");
  // What the server will have when this reaches it, unless another device has written meanwhile.
  let was = target.dataset.was;
  if (last) was = last.status === "typing" ? last.was : last.value;
  const { value } = target;
  const edit = { ...setting(target, value), was: setting(target, was) };
  keep({ field: target.id, value, was, edit, label: `${target.dataset.name} · ${value}`, status: "typing" });
  for (const change of earlier) if (change.status !== "waiting") queue.remove(change);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => sender.finishTyping(), TYPING_PAUSE);
});

// Text that was refused stays as typed too.
function showWaiting() {
  const texts = new Map([...planning.querySelectorAll("textarea")].map((area) => [area, area.dataset.was]));
  for (const { field: id, value, status } of planChanges("waiting", "typing", "refused")) {
    const control = document.getElementById(id);
    if (texts.has(control) && !control.readOnly) texts.set(control, value);
    else if (!control || status === "refused" || texts.has(control)) continue;
    else if (control.matches(".piece")) field.put(control, document.getElementById(value));
    else if (control.type === "checkbox") control.checked = value;
    else control.value = value ?? "";
  }
  for (const [area, text] of texts) if (area.value !== text) area.value = text;
  field.choose(field.chosen);
  field.showValue();
}

function redraw(fresh) {
  const focused = document.activeElement.id;
  // `showWaiting` sees to the texts, so that the caret stays where it is.
  const stays = (name, element) =>
    name === "open" || (name === "value" && element.matches("textarea, [type=number]:focus"));
  const callbacks = { beforeAttributeUpdated: (name, element) => !stays(name, element) };
  Idiomorph.morph(document.getElementById("plan"), fresh, { callbacks });
  showWaiting();
  // A conflict quotes the saved text, which has come only now.
  notice.drawn = "";
  if (document.activeElement.id !== focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

sender.page = {
  url: planning.dataset.url,
  look: () => ({ kind: "plan", url: planning.dataset.url }),
  show({ plan, refusal }, change) {
    if (plan) redraw(plan);
    if (refusal) heldButton = null;
    if (refusal && change.id) sender.look();
  },
};

// Deploying or sealing is of the plan as the server has it, so it waits for the queue.
planning.addEventListener("submit", (event) => {
  if (!planChanges("waiting", "typing").length) return;
  event.preventDefault();
  event.stopPropagation();
  heldButton = event.submitter.textContent;
  if (sender.trouble) notice.tell(planning.dataset.held);
  sender.finishTyping();
});

document.addEventListener("queue", () => {
  const waiting = planChanges("waiting", "typing").length > 0;
  const stuck = (waiting && Boolean(sender.trouble)) || planChanges("refused").length > 0;
  planning.classList.toggle("is-saving", waiting && !stuck);
  planning.classList.toggle("is-unsaved", stuck);
  showWaiting();
  if (waiting && !stuck) return;
  const button = [...planning.querySelectorAll(".tap button")].find(({ textContent }) => textContent === heldButton);
  heldButton = null;
  if (!waiting) button?.click();
});

showWaiting();

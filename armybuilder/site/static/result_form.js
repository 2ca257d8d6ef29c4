// The result's form is filled in from the counters that the server has. So it waits for those on this phone, and then
// takes them in around what the player has entered.
const resultForm = document.querySelector("main form");
const waitingNote = document.getElementById("counters-waiting");
let outOfDate = false;
let fetching = false;

function countersWait() {
  return queue.withStatus("waiting").some((change) => change.resultPage === location.pathname);
}

function enteredValues() {
  const entered = [];
  for (const field of resultForm.querySelectorAll("input:not([type=hidden]), textarea")) {
    const { id, value, checked = false, defaultValue, defaultChecked = false } = field;
    if (value !== defaultValue || checked !== defaultChecked) entered.push({ id, value, checked });
  }
  return entered;
}

function takeIn(freshForm) {
  const entered = enteredValues();
  // What the player has unfolded stays so.
  const callbacks = { beforeAttributeUpdated: (name, _element, how) => !(name === "open" && how === "remove") };
  const ignoreActiveValue = entered.some(({ id }) => id === document.activeElement.id);
  Idiomorph.morph(resultForm, freshForm, { ignoreActiveValue, callbacks });
  for (const { id, value, checked } of entered) {
    const field = document.getElementById(id);
    if (field?.matches("[type=checkbox], [type=radio]")) field.checked = checked;
    else if (field && field.value !== value) field.value = value;
  }
}

async function fetchTheForm() {
  fetching = true;
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.status >= 500) throw new Error(response.statusText);
    // Any other page means that the form can no longer be saved, and saving it will say why.
    if (fresh.getElementById("counters-waiting")) takeIn(fresh.querySelector("main form"));
    outOfDate = false;
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
  }
  fetching = false;
  holdTheForm();
}

function holdTheForm() {
  const waiting = countersWait();
  if (waiting) outOfDate = true;
  // A form that came back with errors holds the player's values as its own, and the server merges the rest.
  else if (cameFromAForm) outOfDate = false;
  else if (outOfDate && !fetching) fetchTheForm();
  waitingNote.hidden = !outOfDate;
  for (const button of resultForm.querySelectorAll("button")) button.disabled = outOfDate;
}

holdTheForm();
document.addEventListener("queue", holdTheForm);

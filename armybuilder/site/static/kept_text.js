// Keeps a long text on the device while it is written, so that a reload or a failed save loses nothing.
const keptText = document.querySelector("textarea[data-restored]");
const keptKey = `text ${signedIn.user} ${location.pathname}`;
// It goes with the text, so that the server still sees whether someone else has saved meanwhile.
const shownField = keptText.form.elements.shown;

// A report has it.
const honourField = keptText.form.elements.honour;

function keepText() {
  device.write(keptKey, { text: keptText.value, shown: shownField.value, honour: honourField?.value });
}

function restoreText({ text, shown, honour }) {
  const storedShown = shownField.value;
  const note = Object.assign(document.createElement("p"), { className: "banner buttons", role: "status" });
  const drop = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  drop.textContent = keptText.dataset.drop;
  drop.addEventListener("click", () => {
    keptText.form.reset();
    shownField.value = storedShown;
    device.remove(keptKey);
    note.remove();
    keptText.focus();
  });
  note.append(keptText.dataset.restored, drop);
  keptText.before(note);
  // The form's other fields show what is stored now.
  const restored = { ...JSON.parse(storedShown), [keptText.name]: JSON.parse(shown)[keptText.name] };
  keptText.value = text;
  if (honourField && honour !== undefined) {
    restored.honour = JSON.parse(shown).honour;
    honourField.value = honour;
  }
  shownField.value = JSON.stringify(restored);
}

const unsavedText = device.read(keptKey);
if (cameFromAForm) keepText();
else if (unsavedText && unsavedText.text !== keptText.defaultValue) restoreText(unsavedText);
keptText.addEventListener("input", keepText);
honourField?.addEventListener("input", keepText);
forgetOnceSaved(keptText.form, keptKey);

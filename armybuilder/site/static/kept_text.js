// Keeps a long text on the device while it is written, so that a reload or a failed save loses nothing.
const keptText = document.querySelector("textarea[data-restored]");
const keptKey = `text ${signedIn.user} ${location.pathname}`;
// It goes with the text, so that the server still sees whether someone else has saved meanwhile.
const shownField = keptText.form.elements.shown;

function keepText() {
  device.write(keptKey, { text: keptText.value, shown: shownField.value });
}

function restoreText({ text, shown }) {
  const stored = { text: keptText.value, shown: shownField.value };
  const note = Object.assign(document.createElement("p"), { className: "banner buttons", role: "status" });
  const drop = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  drop.textContent = keptText.dataset.drop;
  drop.addEventListener("click", () => {
    [keptText.value, shownField.value] = [stored.text, stored.shown];
    device.remove(keptKey);
    note.remove();
    keptText.focus();
  });
  note.append(keptText.dataset.restored, drop);
  keptText.before(note);
  // The form's other fields show what is stored now.
  shownField.value = JSON.stringify({ ...JSON.parse(stored.shown), [keptText.name]: JSON.parse(shown)[keptText.name] });
  keptText.value = text;
}

const unsavedText = device.read(keptKey);
if (cameFromAForm) keepText();
else if (unsavedText && unsavedText.text !== keptText.defaultValue) restoreText(unsavedText);
keptText.addEventListener("input", keepText);
// freshness.js drops the text on the page that a saved form leads to.
keptText.form.addEventListener("submit", () => device.write("sent text", keptKey));

// Fits the list on one sheet, and the sheet on the screen.
const sheet = document.getElementById("sheet");
const notes = document.getElementById("notes");
const withNotes = document.getElementById("with-notes");
const PIXELS_PER_MM = 96 / 25.4;
const ROOM = 252 * PIXELS_PER_MM;
const LARGEST_TYPE = 9.5;
const SMALLEST_TYPE = 6;

function shrinkToFit() {
  for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size -= 0.25) {
    sheet.style.fontSize = `${size}pt`;
    const last = notes && !notes.hidden ? notes : sheet.querySelector("footer");
    if (last.getBoundingClientRect().bottom - sheet.firstElementChild.getBoundingClientRect().top <= ROOM) return true;
  }
  return false;
}

function fit() {
  sheet.style.zoom = 1;
  if (notes) notes.hidden = !withNotes.checked;
  let fits = shrinkToFit();
  if (!fits && notes) {
    // Long notes run on to a second sheet; the list itself still takes one.
    notes.hidden = true;
    fits = shrinkToFit();
    notes.hidden = !withNotes.checked;
  }
  // Several sheets are needed anyway, so they may as well be easy to read.
  if (!fits) sheet.style.fontSize = "";
  sheet.style.zoom = Math.min(1, document.querySelector(".print-tools").offsetWidth / sheet.offsetWidth);
}

fit();
matchMedia("(orientation: portrait)").addEventListener("change", () => matchMedia("screen").matches && fit());
withNotes?.addEventListener("change", fit);

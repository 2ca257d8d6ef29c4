// The field: choosing a unit and a place, and the value of all that is out of camp.
const field = {
  // The id of the unit that waits for its place.
  chosen: "",
  // Set by plan.js.
  onMove: null,

  choose(id) {
    const piece = id ? document.getElementById(id) : null;
    this.chosen = piece ? id : "";
    for (const other of document.querySelectorAll("button.piece")) other.ariaPressed = String(other === piece);
    for (const put of document.querySelectorAll(".put")) put.disabled = !piece || put.parentNode.contains(piece);
  },

  // In the roster's order, as the server will draw it.
  put(piece, place) {
    if (!piece || !place?.querySelector(".put") || place.contains(piece)) return;
    const later = [...place.querySelectorAll(".piece")].find((one) => +one.dataset.number > +piece.dataset.number);
    place.insertBefore(piece, later ?? place.querySelector(".put"));
  },

  showValue() {
    const number = (text) => Number(text.replace(",", "."));
    let value = 0;
    for (const piece of document.querySelectorAll("#field .place:not(.camp) .piece")) {
      value += number(piece.dataset.value);
    }
    for (const box of document.querySelectorAll("[data-sets=camp_characters]:not(:checked)")) {
      value += number(box.dataset.value);
    }
    for (const works of document.querySelectorAll("[data-sets=camp_works]")) {
      value += Math.max(works.max - works.value, 0) * number(works.dataset.value);
    }
    value = Number(value.toFixed(6));
    const shown = document.getElementById("field-value");
    const { limit } = shown.dataset;
    const over = limit !== "" && value > number(limit);
    const text = value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 6, useGrouping: false });
    shown.textContent = `${over ? "✕ " : ""}${text}${limit ? `/${limit}` : ""}`;
    shown.classList.toggle("bad", over);
  },

  // From a unit or a place to the next place that way which can take the chosen unit.
  step(from, across, down) {
    const rows = [...document.querySelectorAll("#field .places")].map((row) => [...row.children]);
    const place = from.closest(".place");
    let row = rows.findIndex((places) => places.includes(place));
    let column = rows[row].indexOf(place);
    for (;;) {
      row += down;
      column += across;
      // The rows behind the lines have fewer places.
      const next = down ? rows[row]?.[Math.min(column, rows[row].length - 1)] : rows[row][column];
      if (!next) return;
      const put = next.querySelector(".put:enabled");
      if (put) return put.focus();
    }
  },
};

document.addEventListener("click", ({ target }) => {
  const piece = target.closest("button.piece");
  if (piece) return field.choose(piece.id === field.chosen ? "" : piece.id);
  const place = target.closest("#field .place");
  if (!place?.querySelector(".put:enabled")) return;
  const moved = document.getElementById(field.chosen);
  field.put(moved, place);
  field.choose("");
  field.showValue();
  moved.focus({ preventScroll: true });
  field.onMove(moved, place);
});

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
document.addEventListener("keydown", (event) => {
  if (!field.chosen || !event.target.closest("#field .place")) return;
  if (event.key === "Escape") {
    document.getElementById(field.chosen).focus();
    field.choose("");
  } else if (ARROWS[event.key]) {
    event.preventDefault();
    field.step(event.target, ...ARROWS[event.key]);
  }
});

// Opens and closes rows at the tap. The panel of the row `ID` is `#ID-panel`, and the server draws it; until it
// has, an early one stands in for it.
function openIn(drawn) {
  const openers = drawn.querySelectorAll("[data-toggle]:is([aria-expanded=true], [aria-pressed=true])");
  return new Set([...openers].map((opener) => opener.dataset.toggle));
}

let openRows = openIn(builder());

const copyOf = (template) => document.getElementById(template).content.firstElementChild.cloneNode(true);

// Its upgrades work already.
function earlyUnitPanel(row) {
  const panel = copyOf("early-unit");
  const caption = panel.querySelector(".caption");
  const price = upgradePrice(row, Number(expectedValue(row.querySelector(".stepper input"))));
  caption.textContent = caption.textContent.replace("$price", written(price));
  for (const chip of panel.querySelectorAll(".chip")) {
    chip.id = row.id + chip.id;
    chip.setAttribute("aria-pressed", isUpgraded(cellOf(row, JSON.parse(chip.dataset.edit).upgrade)));
  }
  return panel;
}

function earlyPanel(opener, row) {
  if (opener.dataset.early) return copyOf(`early-${opener.dataset.early}`);
  if (row.querySelector(":scope > .unit > .stepper")) return earlyUnitPanel(row);
  return Object.assign(document.createElement("div"), { className: "panel loading" });
}

function showOpenRow(opener, open) {
  const id = opener.dataset.toggle;
  const panel = document.getElementById(`${id}-panel`);
  if (panel) panel.hidden = !open;
  if (panel || !open) return;
  const row = opener.closest(".shop, .entry, .heading");
  if (!row) return;
  const early = Object.assign(earlyPanel(opener, row), { id: `${id}-panel` });
  early.dataset.standsFor = id;
  row.append(early);
}

function showOpenRows() {
  for (const opener of builder().querySelectorAll("[data-toggle]:is([aria-expanded], [aria-pressed])")) {
    const state = opener.hasAttribute("aria-expanded") ? "aria-expanded" : "aria-pressed";
    const open = openRows.has(opener.dataset.toggle);
    if (opener.getAttribute(state) === String(open)) continue;
    opener.setAttribute(state, open);
    if (state === "aria-expanded") showOpenRow(opener, open);
    else opener.closest(".panel").setAttribute("aria-busy", true);
  }
}

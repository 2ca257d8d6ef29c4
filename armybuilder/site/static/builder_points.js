// Shows at once what the waiting edits will do to profiles, costs and budgets. The prices are the server's:
//
//   data-prices  on a row: a figure's price, then an upgrade's at each size from 1
//   data-price   on a button: what a tap on it adds
//   data-budget  on a part: the budget that pays
const PROFILE = ["mastery", "equipment", "discipline", "morale"];

const numberIn = (text) => Number(text.replace(",", ".").replace("−", "-"));
const written = (number) =>
  number.toLocaleString(document.documentElement.lang, { useGrouping: false, maximumFractionDigits: 6 });

const pricesOf = (row) => row.dataset.prices.split(" ").map(numberIn);
const cellOf = (row, upgrade) => row.querySelector(".values").children[PROFILE.indexOf(upgrade)];
const isUpgraded = (cell) => cell.matches("u");

function upgradePrice(row, figures) {
  const bySize = [0, ...pricesOf(row).slice(1)];
  return bySize[figures] ?? bySize.at(-1);
}

// What the server drew stays in `data-drawn`, until a redraw takes it away.
function showChanged(element, by) {
  if (!by) return;
  element.dataset.drawn = element.textContent;
  element.textContent = written(numberIn(element.textContent) + by);
}

// Returns how many upgrades the row has, and how many it will have.
function showUpgrades(row, edits) {
  const before = row.querySelectorAll(".values u").length;
  let after = before;
  for (const upgrade of PROFILE) {
    const last = edits.findLast((edit) => edit.op === "upgrade_unit" && edit.upgrade === upgrade);
    const cell = last && cellOf(row, upgrade);
    if (!cell || last.on === isUpgraded(cell)) continue;
    const sign = last.on ? 1 : -1;
    showChanged(cell, sign * Number(workbench.dataset.upgradeGain));
    after += sign;
  }
  return [before, after];
}

// Returns by how much the row's cost changes.
function showRow(row, edits) {
  const field = row.querySelector(".stepper input");
  const figures = Number(field?.dataset.was ?? row.querySelector(".fixed").textContent.match(/\d+/));
  let expected = field ? Number(expectedValue(field)) : figures;
  if (!Number.isInteger(expected)) expected = figures;
  const [upgrades, expectedUpgrades] = showUpgrades(row, edits);
  const ofFigures = (expected - figures) * pricesOf(row)[0];
  const ofUpgrades = expectedUpgrades * upgradePrice(row, expected) - upgrades * upgradePrice(row, figures);
  showChanged(row.querySelector(".cost"), ofFigures + ofUpgrades);
  return ofFigures + ofUpgrades;
}

function showBudget(budget, by) {
  for (const spent of builder().querySelectorAll(`[data-total=${budget}] > b`)) showChanged(spent, by);
  const bar = builder().querySelector(`#total-${budget} progress`);
  const spent = numberIn(builder().querySelector(`#total-${budget} [data-total] > b`).textContent);
  const limit = numberIn(bar.dataset.limit);
  bar.parentElement.classList.toggle("over", spent > limit);
  if (limit > 0) bar.value = Math.floor((100 * spent) / limit);
}

function showExpectedPoints(waiting) {
  const changed = builder().querySelectorAll("[data-drawn]");
  if (!waiting.length && !changed.length) return;
  for (const element of changed) {
    element.textContent = element.dataset.drawn;
    delete element.dataset.drawn;
  }
  const edits = waiting.map((change) => change.edit);
  const texts = edits.map((edit) => JSON.stringify(edit));
  for (const budget of ["core", "reinforcement", ""]) {
    let by = 0;
    for (const row of builder().querySelectorAll(`[data-budget="${budget}"] [data-prices]`)) {
      const about = Object.entries(JSON.parse(row.dataset.about));
      const own = edits.filter((edit) => about.every(([name, value]) => edit[name] === value));
      if (own.length) by += showRow(row, own);
    }
    for (const button of builder().querySelectorAll(`[data-budget="${budget}"] [data-price]`)) {
      const own = JSON.stringify(editOf(button));
      by += numberIn(button.dataset.price) * texts.filter((text) => text === own).length;
    }
    if (budget) showBudget(budget, by);
  }
}

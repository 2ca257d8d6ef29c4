// Adds up the objectives that are ticked on a result's form. The totals propose the winner, until one is picked by hand.
// A winner that the form came with was somebody's decision, so it counts as picked.
let pickedByHand = Boolean(document.querySelector("input[name=winner]:checked"));

function showVictoryPoints() {
  const totals = [0, 0];
  for (const box of document.querySelectorAll("input[data-points]:checked")) {
    totals[box.dataset.side] += JSON.parse(box.dataset.points)[box.value];
  }
  const winners = document.querySelector("input[name=winner]").closest("fieldset");
  let line = document.getElementById("victory-points");
  if (!line) {
    line = Object.assign(document.createElement("p"), { id: "victory-points", className: "banner long-field" });
    line.role = "status";
    winners.before(line);
  }
  line.textContent = `${document.querySelector("input[data-points]").dataset.total} ${totals.join(" : ")}`;
  return totals;
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "winner") pickedByHand = true;
  if (!target.dataset.points) return;
  const [first, second] = showVictoryPoints();
  let winner = first > second ? "0" : "1";
  if (first === second) winner = "draw";
  const choice = document.querySelector(`input[name=winner][value="${winner}"]:enabled`);
  if (choice && !pickedByHand) choice.checked = true;
});

if (document.querySelector("input[data-points]")) showVictoryPoints();

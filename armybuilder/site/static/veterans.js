// Adds up what the ticked veterans cost.
const veteransForm = document.getElementById("veterans");

function showVeteransCost() {
  let cost = 0;
  for (const box of veteransForm.querySelectorAll("[data-cost]:checked")) cost += Number(box.dataset.cost);
  const total = veteransForm.querySelector("output");
  total.value = cost.toLocaleString(document.documentElement.lang);
  total.closest("p").hidden = false;
}

veteransForm.addEventListener("change", showVeteransCost);
// After Back, the browser ticks the boxes again.
addEventListener("pageshow", showVeteransCost);

// The map's tab: a province's story beside the map, and the replay. Without it, both are plain links and a form.
const REPLAY_PAUSE = 1100;
const REPLAYED_PARTS = ["map-drawing", "map-moment", "map-battles", "map-land", "map-table"];
const provincePanel = document.getElementById("province-panel");
const replayForm = document.getElementById("replay");
const mapFailed = document.getElementById("map-failed");
let chosenProvince = null;

// Null if it did not come.
async function fetchPage(url) {
  let page = null;
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(15000) });
    if (response.redirected || !response.ok) location.assign(url);
    else page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The banner says so.
  }
  mapFailed.hidden = page !== null;
  return page;
}

mapFrame.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-province]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  chosenProvince = link.dataset.province;
  outline([chosenProvince], "chosen");
  const page = await fetchPage(link.getAttribute("href"));
  if (chosenProvince !== link.dataset.province) return;
  provincePanel.replaceChildren(page?.getElementById("province") ?? "");
  provincePanel.querySelector("header")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

if (replayForm) {
  const slider = replayForm.elements.round;
  const play = document.getElementById("play");
  const rounds = new Map();
  // Each start and stop begins a new run, so a stopped one ends at its next step.
  let run = 0;

  const showRound = async () => {
    const number = slider.value;
    const page = rounds.get(number) ?? (await fetchPage(`?round=${number}`));
    if (!page) return false;
    rounds.set(number, page);
    if (slider.value !== number) return true;
    for (const id of REPLAYED_PARTS) {
      document.getElementById(id).replaceChildren(...page.getElementById(id).cloneNode(true).childNodes);
    }
    slider.setAttribute("aria-valuetext", document.querySelector("#map-moment b").textContent);
    history.replaceState(null, "", number === slider.max ? location.pathname : `?round=${number}`);
    applyZoom();
    if (chosenProvince) outline([chosenProvince], "chosen");
    return true;
  };

  const stop = () => {
    run += 1;
    play.setAttribute("aria-pressed", "false");
  };

  play.hidden = false;
  document.getElementById("show-round").hidden = true;
  slider.addEventListener("input", () => {
    stop();
    showRound();
  });
  play.addEventListener("click", async () => {
    if (play.getAttribute("aria-pressed") === "true") return stop();
    const own = ++run;
    play.setAttribute("aria-pressed", "true");
    for (let number = 0; number <= Number(slider.max) && run === own; number++) {
      slider.value = number;
      if (!(await showRound())) break;
      await new Promise((resolve) => setTimeout(resolve, REPLAY_PAUSE));
    }
    if (run === own) stop();
  });
}

// Morphs the server's answer into the builder, so that the scroll, the focus and half-typed text survive.

function scrollsWithPage(element) {
  const summary = element.closest(".summary");
  return !element.closest(".dock") && !(summary && getComputedStyle(summary).position === "sticky");
}

const topOf = (element) => element.getBoundingClientRect().top;

// What the player is working at stays where it is on the screen; failing that, the first row in sight.
function anchorsFor(control, focused) {
  const candidates = [control, control?.closest(".entry, .card"), ...builder().querySelectorAll(".heading, .entry")];
  if (focused.matches("input, textarea") || control?.dataset.closes) candidates.unshift(focused);
  const anchors = [];
  for (const element of candidates) {
    if (!element?.offsetParent || !scrollsWithPage(element)) continue;
    const top = topOf(element);
    if (top >= 0 && top < innerHeight) anchors.push({ element, top });
  }
  return anchors;
}

// Where the focus goes if what has it is removed, the nearest first.
function homesFor(control, focused) {
  const row = focused.closest(".entry");
  const neighbours = [row?.previousElementSibling, row?.nextElementSibling];
  return [row, ...neighbours, focused.closest(".card"), control?.closest(".entry, .card")];
}

function morph(fresh) {
  const waiting = new Set(armyChanges("waiting").map((change) => change.field));
  const keepsItsText = (element) => beingTyped.has(element) || waiting.has(element.id);
  const drawn = openIn(fresh);
  const callbacks = {
    beforeAttributeUpdated: (name, element) => !(name === "value" && keepsItsText(element)),
    // A panel that this answer does not have yet may be under the player's finger.
    beforeNodeRemoved: ({ dataset }) => !openRows.has(dataset?.standsFor) || drawn.has(dataset.standsFor),
  };
  Idiomorph.morph(builder(), fresh, { callbacks });
  showOpenRows();
  document.title = document.title.replace(/^.*(?= · )/, () => builder().querySelector("h1").textContent);
}

// `control` is what the player used, if it was on this page.
function redraw(fresh, control) {
  const focused = document.activeElement;
  const anchors = anchorsFor(control, focused);
  const homes = homesFor(control, focused);
  const card = control?.closest(".card");
  morph(fresh);

  const anchor = anchors.find(({ element }) => element.isConnected);
  if (anchor) scrollBy(0, topOf(anchor.element) - anchor.top);

  const { newRow } = builder().dataset;
  const row = newRow && (document.getElementById(`roll-${newRow}-panel`) ?? document.getElementById(newRow));
  // Show a roll, and what was added beside the control. The troop picker stays where it is, for the next tap.
  const besideControl = card?.contains(row || null) && !control.closest(".troops");
  if (row && control && (besideControl || row.matches(".roll"))) {
    row.querySelector("button").focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  } else if (!focused.isConnected && !builder().contains(document.activeElement) && homes.some(Boolean)) {
    const home = homes.find((element) => element?.isConnected && element.querySelector("a, button"));
    (home?.querySelector("a, button") ?? builder().querySelector("#problems h2")).focus({ preventScroll: true });
  }
}

// Zooms and pans the map in #map-frame: by its buttons, Ctrl and the wheel, dragging, pinching, and the keys + and -.
const mapFrame = document.getElementById("map-frame");
const mapZoom = { scale: 1, x: 0.5, y: 0.5 };
const MOST_ZOOM = 8;
const fingers = new Map();
let dragged = 0;

function mapSvg() {
  return mapFrame?.querySelector("svg.war-map");
}

function svgElement(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function wholeView() {
  const svg = mapSvg();
  svg.dataset.view ??= svg.getAttribute("viewBox");
  return svg.dataset.view.split(" ").map(Number);
}

// Also for a drawing that has just replaced the last.
function applyZoom() {
  const [left, top, width, height] = wholeView();
  const half = 0.5 / mapZoom.scale;
  mapZoom.x = Math.min(Math.max(mapZoom.x, half), 1 - half);
  mapZoom.y = Math.min(Math.max(mapZoom.y, half), 1 - half);
  const corner = [left + (mapZoom.x - half) * width, top + (mapZoom.y - half) * height];
  mapSvg().setAttribute("viewBox", [...corner, 2 * half * width, 2 * half * height].join(" "));
  mapSvg().classList.toggle("zoomed", mapZoom.scale > 1);
}

function mapPoint(clientX, clientY) {
  return new DOMPoint(clientX, clientY).matrixTransform(mapSvg().getScreenCTM().inverse());
}

function panBy(right, down) {
  const [, , width, height] = wholeView();
  const pixels = mapSvg().getScreenCTM().a;
  mapZoom.x -= right / pixels / width;
  mapZoom.y -= down / pixels / height;
  applyZoom();
}

// The place under `at`, if one is given, stays where it is.
function zoomBy(factor, at) {
  const fixed = at && mapPoint(at.clientX, at.clientY);
  mapZoom.scale = Math.min(Math.max(mapZoom.scale * factor, 1), MOST_ZOOM);
  applyZoom();
  if (!fixed) return;
  const now = fixed.matrixTransform(mapSvg().getScreenCTM());
  panBy(at.clientX - now.x, at.clientY - now.y);
}

function bringIntoView(element) {
  if (mapZoom.scale === 1) return;
  const [box, frame] = [element.getBoundingClientRect(), mapFrame.getBoundingClientRect()];
  panBy(frame.x + frame.width / 2 - box.x - box.width / 2, frame.y + frame.height / 2 - box.y - box.height / 2);
}

// Outlines are drawn over all the land, since a neighbour would cover a province's own.
function outline(keys, kind) {
  const layer = mapSvg().querySelector(".picked");
  for (const old of layer.querySelectorAll(`.${kind}`)) old.remove();
  for (const key of keys) layer.append(svgElement("use", { href: `#land-${key}`, class: kind }));
}

function onFingerMove(event) {
  const last = fingers.get(event.pointerId);
  if (!last) return;
  fingers.set(event.pointerId, event);
  const other = [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
  if (other) {
    const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    dragged = Infinity;
    zoomBy(apart(event) / apart(last), other);
  } else if (mapZoom.scale > 1) {
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    dragged += Math.hypot(right, down);
    panBy(right, down);
  }
}

if (mapFrame) {
  mapFrame.querySelector(".zoom").hidden = false;
  mapFrame.addEventListener("pointerdown", (event) => {
    if (!fingers.size) dragged = 0;
    if (event.target.closest("svg")) fingers.set(event.pointerId, event);
  });
  addEventListener("pointermove", onFingerMove);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => fingers.delete(event.pointerId));
  mapFrame.addEventListener("dragstart", (event) => event.preventDefault());
  mapFrame.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("[data-zoom]");
      if (button) return zoomBy(Number(button.dataset.zoom));
      // The end of a drag is no tap. A key's click has no detail.
      if (dragged > 8 && event.detail) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
  mapFrame.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY / 300), event);
    },
    { passive: false },
  );
  mapFrame.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const factor = { "+": 1.6, "=": 1.6, "-": 0.625 }[key];
    if (!factor || ctrlKey || metaKey) return;
    zoomBy(factor);
    if (document.activeElement.closest("svg")) bringIntoView(document.activeElement);
  });
  mapFrame.addEventListener("focusin", ({ target }) => {
    if (!target.closest("svg") || !target.matches(":focus-visible")) return;
    bringIntoView(target);
    if (target.dataset.province) outline([target.dataset.province], "focused");
  });
  mapFrame.addEventListener("focusout", ({ target }) => target.dataset.province && outline([], "focused"));
}

// Places provinces and roads on an organiser's own picture. Until they are saved, they are kept on the device.
const storedMap = JSON.parse(document.getElementById("stored-map").textContent);
const provincesField = document.getElementById("id_provinces");
const pickedFields = document.getElementById("picked-province");
const undoButton = document.getElementById("undo");
const [, , mapWidth, mapHeight] = storedMap.view;
const em = Math.max(mapWidth, mapHeight) / 36;
const draftKey = `map ${signedIn.user} ${location.pathname}`;
const earlier = [];
let provinces = structuredClone(storedMap.provinces);
let tool = "place";
let pickedKey = null;

function picked() {
  return provinces.find((province) => province.key === pickedKey);
}

function cutOff() {
  const reached = new Set(provinces.slice(0, 1).map((province) => province.key));
  for (const key of reached) {
    for (const other of provinces.find((province) => province.key === key).roads) reached.add(other);
  }
  return provinces.filter((province) => !reached.has(province.key));
}

function drawMap() {
  const focused = document.activeElement.dataset.key;
  const roads = provinces.flatMap((one) =>
    provinces.filter((other) => one.roads.includes(other.key)).map((other) => `M${one.at}L${other.at}`),
  );
  const labels = svgElement("g", { class: "labels marks", "font-size": em, "font-weight": "bold" });
  const places = provinces.map(({ key, name, at: [x, y] }) => {
    const text = svgElement("text", { x, y: y + 1.8 * em, "text-anchor": "middle", "paint-order": "stroke" });
    text.setAttribute("stroke-width", em / 4);
    text.textContent = name;
    labels.append(text);
    const place = svgElement("circle", { class: "place", cx: x, cy: y, r: 0.7 * em, "stroke-width": em / 6 });
    const told = { role: "button", tabindex: 0, "aria-label": name, "aria-pressed": key === pickedKey };
    for (const [attribute, value] of Object.entries(told)) place.setAttribute(attribute, value);
    place.dataset.key = key;
    return place;
  });
  const halo = svgElement("path", { class: "halo", d: roads.join(""), "stroke-width": em / 3 });
  const road = svgElement("path", { class: "road", d: roads.join(""), "stroke-width": em / 7 });
  mapSvg().lastChild.replaceChildren(halo, road, ...places, labels);
  places.find((place) => place.dataset.key === focused)?.focus();
}

function show() {
  drawMap();
  provincesField.value = JSON.stringify(provinces);
  undoButton.disabled = !earlier.length;
  pickedFields.hidden = !picked();
  for (const box of pickedFields.querySelectorAll("[data-field]")) {
    const value = String(picked()?.[box.dataset.field] ?? "");
    if (box.value !== value) box.value = value;
  }
  const lost = cutOff().map((province) => province.name);
  document.getElementById("cut-off").hidden = !lost.length;
  document.querySelector("#cut-off b").textContent = lost.join(", ");
}

function keep() {
  device.write(draftKey, { began: storedMap.provinces, provinces });
  provincesField.dispatchEvent(new Event("input", { bubbles: true }));
  show();
}

function change(edit) {
  earlier.push(structuredClone(provinces));
  edit();
  keep();
}

function withinThePicture(x, y) {
  return [Math.min(Math.max(Math.round(x), 0), mapWidth), Math.min(Math.max(Math.round(y), 0), mapHeight)];
}

function addProvince(x, y) {
  if (provinces.length >= Number(pickedFields.dataset.most)) return;
  let number = provinces.length + 1;
  while (provinces.some((province) => province.name === `${pickedFields.dataset.name} ${number}`)) number++;
  // A key is never used again, since orders may still name a province that was removed.
  pickedKey = `p${freshKey().slice(0, 8)}`;
  const name = `${pickedFields.dataset.name} ${number}`;
  const at = withinThePicture(x, y);
  change(() => provinces.push({ key: pickedKey, name, terrain: "plain", koku: 1, at, roads: [] }));
}

function placeProvince(x, y) {
  addProvince(x, y);
  // On a phone the keyboard would cover the picture.
  if (matchMedia("(pointer: fine)").matches) {
    const name = document.getElementById("province-name");
    name.focus({ preventScroll: true });
    name.select();
  }
}

function toggleRoad(one, other) {
  const joined = one.roads.includes(other.key);
  one.roads = joined ? one.roads.filter((key) => key !== other.key) : [...one.roads, other.key];
  other.roads = joined ? other.roads.filter((key) => key !== one.key) : [...other.roads, one.key];
}

function tapProvince(province) {
  const first = picked();
  const joins = tool === "road" && first && first !== province;
  pickedKey = joins || first === province ? null : province.key;
  if (joins) change(() => toggleRoad(first, province));
  else show();
}

function tapPicture(event) {
  if (!event.target.closest("svg")) return;
  const { x, y } = mapPoint(event.clientX, event.clientY);
  const distance = (province) => Math.hypot(province.at[0] - x, province.at[1] - y);
  const nearest = provinces.toSorted((one, other) => distance(one) - distance(other))[0];
  // A finger's width, however far the map is zoomed in.
  const reach = Math.max(22 / mapSvg().getScreenCTM().a, 0.8 * em);
  if (nearest && distance(nearest) < reach) tapProvince(nearest);
  else if (tool === "place") placeProvince(x, y);
  else if (tool === "move" && picked()) change(() => (picked().at = withinThePicture(x, y)));
}

function pressKey(event) {
  const province = provinces.find(({ key }) => key === event.target.dataset.key);
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!province || !(step || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (!step) return tapProvince(province);
  change(() => (province.at = withinThePicture(province.at[0] + step[0] * em, province.at[1] + step[1] * em)));
}

// What was changed here since `began` is done again to what is stored now, so that nobody's work is lost.
function merged({ began, provinces: own }) {
  const find = (list, key) => list.find((province) => province.key === key);
  const result = own.filter(({ key }) => !find(began, key) && !find(storedMap.provinces, key));
  for (const stored of storedMap.provinces) {
    const [was, mine] = [find(began, stored.key), find(own, stored.key)];
    if (was && !mine) continue;
    const province = structuredClone(stored);
    result.push(province);
    if (!was) continue;
    for (const field of ["name", "terrain", "koku", "at"]) {
      if (String(mine[field]) !== String(was[field])) province[field] = mine[field];
    }
    const kept = stored.roads.filter((key) => mine.roads.includes(key) || !was.roads.includes(key));
    province.roads = [...new Set([...kept, ...mine.roads.filter((key) => !was.roads.includes(key))])];
  }
  for (const province of result) province.roads = province.roads.filter((key) => find(result, key));
  return result;
}

function start() {
  const svg = svgElement("svg", { class: "war-map own", viewBox: storedMap.view.join(" "), role: "group" });
  if (storedMap.picture)
    svg.append(svgElement("image", { href: storedMap.picture, width: mapWidth, height: mapHeight }));
  svg.append(svgElement("g"));
  document.getElementById("map-drawing").append(svg);
  // A form that came back refused has what was sent, whatever another tab has kept since.
  const draft = JSON.parse(cameFromAForm ? sessionStorage.getItem(draftKey) : null) ?? device.read(draftKey);
  if (draft && JSON.stringify(merged(draft)) !== JSON.stringify(provinces)) {
    earlier.push(provinces);
    provinces = merged(draft);
    document.getElementById("restored").hidden = cameFromAForm;
    document.getElementById("merged").hidden = JSON.stringify(draft.began) === JSON.stringify(storedMap.provinces);
  }
  show();
}

mapFrame.addEventListener("click", tapPicture);
mapFrame.addEventListener("keydown", pressKey);
document.getElementById("tools").addEventListener("click", ({ target }) => {
  if (!target.dataset.tool) return;
  tool = target.dataset.tool;
  if (tool === "road") pickedKey = null;
  for (const chip of document.querySelectorAll("[data-tool]")) chip.setAttribute("aria-pressed", chip === target);
  for (const hint of document.querySelectorAll("[data-hint]")) hint.hidden = hint.dataset.hint !== tool;
  show();
});
undoButton.addEventListener("click", () => {
  provinces = earlier.pop();
  document.getElementById("restored").hidden = true;
  keep();
});
pickedFields.addEventListener("input", ({ target }) => {
  if (!target.checkValidity()) return;
  change(() => (picked()[target.dataset.field] = target.type === "number" ? Number(target.value) : target.value));
});
// Enter would send the whole form after the first name.
pickedFields.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
document.getElementById("add-province").addEventListener("click", () => {
  addProvince(mapWidth / 2, mapHeight / 2);
  mapSvg().querySelector(`[data-key="${pickedKey}"]`)?.focus();
});
document.getElementById("remove-province").addEventListener("click", () =>
  change(() => {
    provinces = provinces.filter(({ key }) => key !== pickedKey);
    for (const province of provinces) province.roads = province.roads.filter((key) => key !== pickedKey);
  }),
);
forgetOnceSaved(provincesField.form, draftKey);
provincesField.form.addEventListener("submit", () => {
  sessionStorage.setItem(draftKey, JSON.stringify({ began: storedMap.provinces, provinces }));
});
start();

// Tapping provinces fills the three wishes of the orders' form.
const wishBoxes = ["first", "second", "third"].map((name) => document.getElementById(`id_${name}`));
const barred = JSON.parse(document.getElementById("barred").textContent);
const orderHint = document.getElementById("order-hint");
const usualHint = orderHint.textContent;

function wishes() {
  return wishBoxes.map((box) => box.value).filter(Boolean);
}

function drawWishes() {
  const labels = mapSvg().querySelector(".labels");
  const size = Number(labels.getAttribute("font-size"));
  for (const old of labels.querySelectorAll(".wish")) old.remove();
  outline(wishes(), "chosen");
  wishes().forEach((key, place) => {
    const name = labels.querySelector(`[data-name-of="${key}"]`);
    const mark = svgElement("g", { class: "wish", transform: name.getAttribute("transform") });
    const number = svgElement("text", { y: -1.35 * size });
    number.textContent = place + 1;
    mark.append(svgElement("circle", { cy: -1.7 * size, r: 0.8 * size }), number);
    labels.append(mark);
  });
}

function toggleWish(key) {
  let wished = wishes();
  orderHint.textContent = usualHint;
  if (wished.includes(key)) wished = wished.filter((other) => other !== key);
  else if (Object.hasOwn(barred, key)) orderHint.textContent = `⚠ ${barred[key]}`;
  else if (wished.length === wishBoxes.length) orderHint.textContent = `⚠ ${orderHint.dataset.full}`;
  else wished.push(key);
  wishBoxes.forEach((box, place) => (box.value = wished[place] ?? ""));
  // As if it were typed, so that nothing reloads the page under it.
  wishBoxes[0].dispatchEvent(new Event("input", { bubbles: true }));
}

for (const link of mapFrame.querySelectorAll("[data-province]")) {
  link.setAttribute("role", "button");
  link.classList.toggle("barred", Object.hasOwn(barred, link.dataset.province));
}
mapFrame.addEventListener("click", (event) => {
  const link = event.target.closest("[data-province]");
  if (!link) return;
  event.preventDefault();
  toggleWish(link.dataset.province);
});
// They are links underneath, which answer only to Enter.
mapFrame.addEventListener("keydown", (event) => {
  if (event.key !== " " || !event.target.dataset.province) return;
  event.preventDefault();
  toggleWish(event.target.dataset.province);
});
// Until they are saved they stay on the device, for the round that they were picked for.
const ordersKey = `text ${signedIn.user} ${location.pathname}`;
const ordersRound = document.getElementById("id_version").value;
const unsavedOrders = device.read(ordersKey);
const savedWishes = String(wishes());
if (!cameFromAForm && unsavedOrders?.round === ordersRound) {
  wishBoxes.forEach((box, place) => (box.value = unsavedOrders.wishes[place] ?? ""));
}

function showUnsaved() {
  document.getElementById("unsaved-orders").hidden = String(wishes()) === savedWishes;
}

document.addEventListener("input", () => {
  device.write(ordersKey, { round: ordersRound, wishes: wishes() });
  showUnsaved();
  drawWishes();
});
forgetOnceSaved(wishBoxes[0].form, ordersKey);
showUnsaved();
// After Back, the browser fills the boxes in again.
addEventListener("pageshow", drawWishes);

// A province's own card leads here with its key.
const asked = location.hash.slice(1);
if (document.getElementById(`land-${asked}`) && !wishes().includes(asked)) toggleWish(asked);
history.replaceState(null, "", location.pathname);
drawWishes();

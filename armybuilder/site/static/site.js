// A form acts once: its key tells the server so, and a second tap is not even sent.
function freshKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("");
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (Date.now() - (form.sentAt ?? 0) < 3000) event.preventDefault();
  else form.sentAt = Date.now();
});

// Coming back to a page and sending its form again is a new wish.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.sentAt = 0;
  for (const key of document.querySelectorAll("input[name=once]")) key.value = freshKey();
});

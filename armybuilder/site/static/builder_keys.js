// The builder from the keyboard.

// A number is nearly always replaced, not amended.
workbench.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());

workbench.addEventListener("keydown", (event) => {
  // On a closed list each arrow or letter would be an edit, buying or swapping on its way.
  const chooses = /^(Arrow.*|Page.*|Home|End|.)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (event.target.matches("select") && chooses && event.target.showPicker) {
    event.preventDefault();
    event.target.showPicker();
  }
  const opener =
    event.key === "Escape" && event.target.closest(".entry, #builder")?.querySelector('[aria-expanded="true"]');
  if (opener && !event.target.matches("input, textarea, select")) {
    opener.focus();
    opener.click();
  }
});

// Text that is still being typed keeps the browser's own undo.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || beingTyped.has(event.target)) return;
  // By position too, for a Russian layout.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter !== "z" && letter !== "y") return;
  event.preventDefault();
  document.getElementById(letter === "y" || event.shiftKey ? "redo" : "undo").click();
});

// Keeps a page from showing what is no longer true, or no longer this person's: after Back, after signing out, and
// after the queue has been sent.
const cameFromAForm = signedIn.method !== "GET";
let hasInput = false;
let isLeaving = false;

// A reload must not cost the player what they are typing, or the link that they have just tapped.
function refresh() {
  if (cameFromAForm || hasInput || isLeaving || sender.page || document.getElementById("ask").open) return;
  location.reload();
}

function leaveIfAnothers() {
  const user = device.read("user") ?? signedIn.user;
  if (user === signedIn.user) return false;
  document.body.hidden = true;
  location.replace(cameFromAForm ? "/" : location.pathname + location.search);
  return true;
}

// What the table view keeps for reading goes with its user. Their unsent changes wait for them.
function noteTheUser() {
  if (device.read("user") === signedIn.user) return;
  for (const key of device.keys("table ")) device.remove(key);
  window.caches?.delete("table");
  device.write("user", signedIn.user);
}

// The server names whoever has just signed out for good, so a sign-out that never arrived loses nothing.
function forgetTheSignedOut() {
  const users = cookie("signed_out").split("-");
  for (const change of queue.everyones()) {
    if (users.includes(change.user)) queue.remove(change);
  }
  for (const user of users.filter(Boolean)) {
    for (const key of [...device.keys(`text ${user} `), ...device.keys(`map ${user} `)]) device.remove(key);
  }
  document.cookie = "signed_out=; path=/; max-age=0";
}

// Not on "submit", which also fires for a form that is then held back for want of a network.
function forgetOnceSaved(form, key) {
  form.addEventListener("formdata", () => device.write("sent text", key));
}

// A form that was saved leads on by a redirect. So does an ended sign-in, but then nobody is signed in.
function forgetSavedText() {
  const key = device.read("sent text");
  device.remove("sent text");
  if (key && signedIn.user && performance.getEntriesByType("navigation")[0]?.redirectCount) device.remove(key);
}

forgetSavedText();
forgetTheSignedOut();
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") leaveIfAnothers();
else noteTheUser();

addEventListener("pageshow", (event) => {
  isLeaving = false;
  if (event.persisted && !leaveIfAnothers()) refresh();
});

function differsFromThePage(field) {
  if (field.matches("option")) return field.selected !== field.defaultSelected;
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

// After Back, the browser puts what was typed into a form that is drawn anew. It was typed over the earlier values,
// and only if the server is told those can it see that someone else has saved meanwhile.
const shownEarlier = history.state?.shown ?? {};
addEventListener("pageshow", ({ persisted }) => {
  const shown = document.querySelector("input[name=shown]");
  if (!shown || persisted) return;
  const entries = JSON.parse(shown.value || "{}");
  for (const field of shown.form.querySelectorAll("input, textarea, option")) {
    const name = field.closest("select")?.name ?? field.name;
    if (Object.hasOwn(shownEarlier, name) && differsFromThePage(field)) entries[name] = shownEarlier[name];
  }
  shown.value = JSON.stringify(entries);
  history.replaceState({ shown: entries }, "");
});

addEventListener("storage", ({ key }) => {
  // A form is left standing when the sign-in has merely ended: its player can sign in again in the other tab.
  const mayReturn = hasInput && device.read("user") === "";
  if (key === "user" && signedIn.user && !mayReturn) leaveIfAnothers();
});

document.addEventListener("input", ({ target }) => (hasInput ||= target.form?.method === "post"));
document.addEventListener("submit", () => (isLeaving = true));
document.addEventListener("click", ({ target }) => (isLeaving ||= Boolean(target.closest("a[href^='/']"))));

function editsWait() {
  return queue.all().some(({ kind, status }) => kind === "edit" && status !== "refused");
}

// This page was drawn without the edits that wait now, so it is drawn again once they are sent.
let lacksEdits = editsWait();
document.addEventListener("queue", () => {
  if (!lacksEdits || editsWait()) return;
  lacksEdits = false;
  refresh();
});

// Edits made in another tab count only once the player comes back to this one.
let editedElsewhere = false;
addEventListener("storage", ({ key }) => (editedElsewhere ||= Boolean(key?.startsWith("change "))));
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !editedElsewhere) return;
  editedElsewhere = false;
  lacksEdits = true;
  queue.announce();
});

// Signing out wipes the queue, so it asks first.
document.querySelector("form[data-warning]")?.addEventListener("submit", ({ target }) => {
  target.dataset.confirm = queue.all().length ? target.dataset.warning : "";
});

// A form acts once: its key tells the server so, and a second tap is not even sent.
function freshKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("");
}

function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";
}

// For what is final: the element's data-confirm is the question.
function agreed(element, choice = "") {
  const dialog = document.getElementById("ask");
  if (!element.dataset.confirm) return Promise.resolve(true);
  dialog.firstElementChild.textContent = `${choice} ${element.dataset.confirm}`.trim();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}

// The browser's own error page would take what was typed. A site on this machine answers even with no network.
async function sendIfTheSiteAnswers(form, submitter) {
  try {
    await fetch("/healthz");
  } catch {
    return notice.tell(document.getElementById("notice").dataset.offline, "offline");
  }
  form.siteAnswers = true;
  form.requestSubmit(submitter);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (!navigator.onLine && !form.siteAnswers && !event.defaultPrevented) {
    event.preventDefault();
    return sendIfTheSiteAnswers(form, event.submitter);
  }
  if (Date.now() - (form.sentAt ?? 0) < 3000) return event.preventDefault();
  if (form.dataset.confirm) {
    event.preventDefault();
    if (!(await agreed(form))) return;
    form.submit();
  }
  form.sentAt = Date.now();
});

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) return print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // A club's own network has no HTTPS, and so no clipboard object.
    const box = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, className: "unseen" });
    button.after(box);
    box.select();
    document.execCommand("copy");
    box.remove();
    button.focus();
  }
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 1500);
});

document.cookie = `timezone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

// Coming back to a page and sending its form again is a new request.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.sentAt = 0;
  for (const key of document.querySelectorAll("input[name=idempotency_key]")) key.value = freshKey();
});

// A browser cannot point at a field that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// An open menu would cover whatever Tab reaches next.
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".top")) document.querySelector("#menu:popover-open")?.hidePopover();
});

// A waiting page must not reload under an open question.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "seen" && document.getElementById("ask").open) event.preventDefault();
});

// Something moved, but nothing that this page shows.
document.addEventListener("stamped", ({ target, detail }) => (target.value = detail.seen));

// A page that comes back, after a step or by itself, returns a keyboard's user to the control that they were on.
let byKeys = false;
const CONTROLS = "main :is(a, button, input, select, textarea, summary)";
const CHANGING_FIELDS = ["csrfmiddlewaretoken", "idempotency_key", "next", "version"];
function labelOf({ form, tagName, id, textContent }) {
  // The form tells one row's button from the next row's. Chances and versions change with every step.
  const act = [form?.getAttribute("action")];
  if (form?.matches(".tap")) {
    for (const [name, value] of new FormData(form)) {
      if (!CHANGING_FIELDS.includes(name)) act.push(value);
    }
  }
  return [location.pathname, tagName, ...act, id || textContent.replace(/[\d<>%.,\s]/g, "")].join(" ");
}

addEventListener("keydown", ({ key }) => (byKeys ||= key === "Tab"));
addEventListener("pointerdown", () => (byKeys = false));
addEventListener(
  "pagehide",
  () =>
    byKeys &&
    sessionStorage.setItem("focus", document.activeElement.matches(CONTROLS) ? labelOf(document.activeElement) : ""),
);

let wasOn = null;
try {
  wasOn = sessionStorage.getItem("focus");
  sessionStorage.removeItem("focus");
} catch {
  // The browser keeps nothing for this site.
}
byKeys = wasOn !== null;
const news = byKeys ? document.querySelector("#preview, #doubts, main .banner.bad") : null;
if (news) news.tabIndex = -1;
const faulty = document.querySelector("main [aria-invalid=true]");
const sameControl = [...document.querySelectorAll(CONTROLS)].find((control) => labelOf(control) === wasOn);
// The button that led back to this page is gone, so the next Tab goes on from the step that took its place.
const stayed = wasOn?.startsWith(`${location.pathname} BUTTON`);
const nextStep = stayed && !sameControl ? document.querySelector("main .button.primary")?.parentElement : null;
if (nextStep) nextStep.tabIndex = -1;
(faulty ?? news ?? sameControl ?? nextStep)?.focus();

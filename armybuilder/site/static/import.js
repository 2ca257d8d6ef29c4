// The import page changes in place, and keeps its form in the history entry, so that reloading and Back lose nothing.
const NOT_KEPT = ["csrfmiddlewaretoken", "idempotency_key", "file", "text"];
const importForm = () => document.getElementById("import");

function remember() {
  const form = importForm();
  const fields = [...new FormData(form)].filter(([name]) => !NOT_KEPT.includes(name));
  history.replaceState({ text: form.elements.text.value, fields, previewed: "previewed" in form.dataset }, "");
}

// False if the server gave no form, and then the page stays as it is.
async function send(body) {
  const form = importForm();
  form.inert = true;
  let page = null;
  try {
    const response = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(60_000) });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The banner below says so.
  }
  form.inert = false;
  const fresh = page?.getElementById("import");
  const banner = document.getElementById("unsent");
  // An error page says why it refused, as it does of a file that is too large.
  banner.textContent = page?.querySelector("main > h1 + p")?.textContent ?? banner.dataset.unanswered;
  banner.hidden = Boolean(fresh);
  if (!fresh) return false;
  form.replaceWith(fresh);
  remember();
  return true;
}

function focusOn(element, block) {
  if (!element) return;
  if (!element.matches("button, input, select")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

function showNews() {
  const news = importForm().querySelector(".banner.bad") ?? importForm().querySelector(".asked");
  focusOn(news ?? document.getElementById("preview"), "start");
}

async function submitInPlace(button) {
  const line = button?.closest(".list-lines > li");
  const top = line?.getBoundingClientRect().top;
  if (!(await send(new FormData(importForm(), button)))) return button?.focus();
  const sameLine = line && document.getElementById(line.id);
  const openLine = importForm().querySelector("li:has(.line-form)");
  if (sameLine) scrollBy(0, sameLine.getBoundingClientRect().top - top);
  if (openLine) {
    openLine.scrollIntoView({ block: "nearest" });
    focusOn(openLine.querySelector("[aria-invalid=true]") ?? openLine.querySelector("select"), "nearest");
  } else if (importForm().querySelector(".banner.bad")) showNews();
  else if (sameLine) focusOn(sameLine.querySelector(".edit"), "nearest");
  else if (button?.matches(".chip")) focusOn(document.getElementById(button.id), "nearest");
  else showNews();
}

// It listens first, because the site's guard against a double tap would hold up the next step for seconds.
addEventListener(
  "submit",
  (event) => {
    if (event.target !== importForm()) return;
    remember();
    if (event.submitter?.name === "apply") return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.target.inert) submitInPlace(event.submitter);
  },
  true,
);

// The language form would lead to a new history entry, which has no list. Reloading this one brings it back.
document.querySelector("form.languages").addEventListener("submit", async (event) => {
  event.preventDefault();
  event.stopPropagation();
  remember();
  const body = new FormData(event.target, event.submitter);
  try {
    await fetch(event.target.action, { method: "POST", body, redirect: "manual" });
    location.reload();
  } catch {
    const banner = document.getElementById("unsent");
    banner.textContent = banner.dataset.unanswered;
    banner.hidden = false;
  }
});

// The lines that follow one another mostly share a part, so one tap answers them all, where the player sees it.
function answerFollowing(radio) {
  let line = radio.closest("li").nextElementSibling;
  for (; line && !line.matches(".is-heading"); line = line.nextElementSibling) {
    const question = line.querySelector(".question[data-code=which_part]");
    if (question?.dataset.tapped) return;
    const same = question?.querySelector(`[value="${radio.value}"]`);
    if (same) same.checked = true;
  }
}

let rememberSoon;
addEventListener("input", ({ target }) => {
  const question = target.closest("li:not(.is-heading) > .question[data-code=which_part]");
  if (question) question.dataset.tapped = "yes";
  if (question && target.value !== "skip") answerFollowing(target);
  clearTimeout(rememberSoon);
  // Safari allows only so many writes to the history in a minute.
  if (target.matches("textarea")) rememberSoon = setTimeout(remember, 350);
  else remember();
});
addEventListener("change", remember);

addEventListener("click", ({ target }) => {
  if (target.id === "afresh") history.replaceState(null, "");
});

async function restore({ text, fields, previewed }) {
  const form = importForm();
  form.elements.text.value = text;
  for (const [name, value] of fields) {
    if (["clan", "choices"].includes(name)) form.elements[name].value = value;
  }
  if (!previewed) return;
  const body = new FormData(form);
  for (const [name, value] of fields) {
    if (!["clan", "choices"].includes(name)) body.append(name, value);
  }
  body.set("edit", body.get("editing") ?? "");
  if (await send(body)) importForm().querySelector(".line-form")?.scrollIntoView({ block: "center" });
}

if (history.state?.fields && !("previewed" in importForm().dataset)) restore(history.state);

// An encounter's page: explains a term where it stands, and follows choices and other people's moves in place.
(() => {
  const meaning = document.getElementById("meaning");
  let latest = null;

  function explain(link) {
    meaning.querySelector("dl").innerHTML = document.querySelector(link.hash).innerHTML;
    meaning.showModal();
  }

  function addressOfChoices() {
    const query = new URLSearchParams();
    for (const field of document.querySelectorAll("#move :is(select, [name=modifier], [name=table]:checked)")) {
      if (field.value) query.set(field.name, field.value);
    }
    return `${location.pathname}?${query}`;
  }

  // What the reader has unfolded or typed is theirs.
  function mayUpdate(attribute, element) {
    return attribute !== "open" && !element.matches("[name=modifier], [name=table]");
  }

  // Merging, unlike a reload, keeps the scroll, the focus and whatever is unfolded.
  async function refresh() {
    latest?.abort();
    const request = (latest = new AbortController());
    const address = addressOfChoices();
    setTimeout(() => request.abort(), 10000);
    let page;
    try {
      const response = await fetch(address, { signal: request.signal });
      if (response.status >= 500) throw new Error(response.statusText);
      page = new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      if (request !== latest) return;
      latest = null;
      if (document.querySelector("#offers.outdated")) document.getElementById("unanswered").hidden = false;
      return;
    }
    latest = null;
    const play = page.getElementById("play");
    // Such as the page for signing in.
    if (!play) return location.assign(address);
    // DOMParser runs no scripts, so it takes what is meant for a browser without them.
    play.querySelector("noscript")?.replaceChildren();
    Idiomorph.morph(document.getElementById("play"), play, { callbacks: { beforeAttributeUpdated: mayUpdate } });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.term");
    if (link) {
      event.preventDefault();
      explain(link);
    } else if (event.target === meaning) {
      meaning.close();
    } else if (event.target.closest("#unanswered button")) {
      refresh();
    }
  });

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#move select")) return;
    document.getElementById("offers").classList.add("outdated");
    for (const button of document.querySelectorAll("#offers [name=action]")) button.disabled = true;
    refresh();
  });

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (event.target.id !== "seen") return;
    const moved = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (moved) event.preventDefault();
    // An open question must keep the form that it is about.
    if (latest || document.getElementById("ask").open) return;
    if (moved || document.querySelector("#offers.outdated")) refresh();
  });
})();

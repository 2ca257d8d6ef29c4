// Sends the queue on, in order, from whatever page is open. A change may be sent twice, by two tabs or after a lost
// answer: an edit's key makes it act once, and a counter carries the time of its tap.
const RETRY_PAUSE = 3000;
const PATIENCE = 15000;

// Each kind makes its request and reads the answer. With no edit or mark, the request only looks for news.
const KINDS = {
  edit: {
    request({ id, edit, revision }, pageFields) {
      const body = new URLSearchParams({ revision, ...pageFields });
      if (edit) {
        body.set("edit", JSON.stringify(edit));
        body.set("idempotency_key", id);
      }
      return { method: "POST", body };
    },

    read(text, change) {
      const builder = new DOMParser().parseFromString(text, "text/html").getElementById("builder");
      if (!builder) return null;
      const { outcome, message, refused, seen } = builder.dataset;
      // The edits behind this one were made knowing of it, so it is no conflict for them.
      for (const next of queue.all()) {
        const follows = change.edit && next.url === change.url && next.revision === change.revision;
        if (follows && next.id !== change.id) queue.update(next, { revision: seen });
      }
      if (refused) return { builder, refusal: { code: outcome, message } };
      return { builder };
    },
  },

  counter: {
    request({ field, mark, started }) {
      if (!mark) return {};
      return { method: "POST", body: JSON.stringify({ counters: { [field]: mark }, started }) };
    },

    read(text, { url }) {
      const table = parsedJson(text);
      if (!table?.counters) return null;
      // The table view starts from this when it is opened with no signal.
      device.write(`table ${url}`, { ...table, clockShift: table.now - Date.now() });
      return { table };
    },
  },
};

function parsedJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const sender = {
  // "offline" or "signed-out", while that holds the queue up.
  trouble: "",
  busy: false,
  // Set by a page that draws the answers itself: { url, look(), fields(), show(answer, change) }.
  page: null,
  lookWanted: false,

  look() {
    this.lookWanted = true;
    this.send();
  },

  async send() {
    if (this.busy || !signedIn.user) return;
    clearTimeout(this.timer);
    this.busy = true;
    try {
      while (queue.withStatus("waiting").length || this.lookWanted) {
        await this.sendNext();
        if (this.trouble === "offline") this.sendLater();
        if (this.trouble) return;
      }
      this.trouble = "";
    } finally {
      this.busy = false;
      queue.announce();
    }
  },

  sendLater() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), RETRY_PAUSE);
  },

  async sendNext() {
    const change = queue.withStatus("waiting")[0] ?? this.page.look();
    const isLook = !change.id;
    if (isLook) this.lookWanted = false;
    const answer = await this.ask(change);
    this.trouble = answer.trouble ?? "";
    if (this.trouble) {
      this.lookWanted ||= isLook;
      return;
    }
    if (!isLook) this.settle(change, answer);
    if (change.url === this.page?.url) this.page.show(answer, change);
  },

  async ask(change) {
    const kind = KINDS[change.kind];
    const pageFields = change.url === this.page?.url ? this.page.fields?.() : {};
    const headers = {
      "X-CSRFToken": cookie("csrftoken"),
      // Someone else may have signed in since this page was shown.
      "X-Queued-By": signedIn.user,
      "Accept-Language": document.documentElement.lang,
    };
    let response, text;
    try {
      const options = { ...kind.request(change, pageFields), headers, signal: AbortSignal.timeout(PATIENCE) };
      response = await fetch(change.url, options);
      text = await response.text();
    } catch {
      return { trouble: "offline" };
    }
    // An answer in another shape comes from something on the way, such as a hotel's Wi-Fi.
    if (response.ok) return kind.read(text, change) ?? { trouble: "offline" };
    const error = parsedJson(text)?.error;
    if (!error?.code || response.status === 429 || response.status > 500) return { trouble: "offline" };
    if (response.status === 401 || error.code === "csrf_failed") return { trouble: "signed-out" };
    return { refusal: error };
  },

  settle(change, { refusal }) {
    if (!refusal) return queue.remove(change);
    // Of several values for one field, only the last is worth offering.
    for (const earlier of queue.withStatus("refused")) {
      const sameField = change.field && earlier.field === change.field && earlier.url === change.url;
      if (sameField && earlier.order < change.order && !change.edit?.by) queue.remove(earlier);
    }
    queue.update(change, { status: "refused", code: refusal.code, reason: refusal.message });
  },

  // Text that was left half typed, here or in a tab that has closed, goes as it stands.
  finishTyping() {
    for (const change of queue.withStatus("typing")) queue.update(change, { status: "waiting" });
    this.send();
  },
};

addEventListener("DOMContentLoaded", () => sender.finishTyping());
addEventListener("online", () => sender.send());
addEventListener("pageshow", (event) => event.persisted && comeIntoView());
document.addEventListener("visibilitychange", () => (document.hidden ? sender.finishTyping() : comeIntoView()));

function comeIntoView() {
  if (sender.page) sender.lookWanted = true;
  sender.finishTyping();
}

addEventListener("storage", ({ key, oldValue }) => {
  if (!key?.startsWith("change ")) return;
  // The tab that made a change sends it. This one steps in if that tab has gone.
  if (queue.withStatus("waiting").length) return sender.sendLater();
  const before = parsedJson(oldValue);
  if (before?.status === "waiting" && before.url === sender.page?.url && !document.hidden) sender.look();
  else if (sender.trouble) sender.send();
});

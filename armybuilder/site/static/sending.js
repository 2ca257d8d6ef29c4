// Sends the queue on, in order, from whatever page is open. A change may be sent twice, by two tabs or after a lost
// answer: an edit's key makes it act once, and a counter carries the time of its tap.
const RETRY_PAUSE = 3000;
const PATIENCE = 15000;

// Each kind makes its request for some changes, and reads the answer. With no edit or mark, the request only looks
// for news.
const KINDS = {
  edit: {
    // So that a burst of taps costs one more round trip, and not one for each.
    sentTogether: 20,

    request(changes, pageFields) {
      const body = new URLSearchParams({ revision: changes[0].revision, ...pageFields });
      for (const { id, edit } of changes.filter((change) => change.edit)) {
        body.append("edit", JSON.stringify(edit));
        body.append("idempotency_key", id);
      }
      return { method: "POST", body };
    },

    read(text, change) {
      const builder = new DOMParser().parseFromString(text, "text/html").getElementById("builder");
      if (!builder) return null;
      const { outcome, message, refused, seen, done } = builder.dataset;
      // The edits behind these were made knowing of them, so they are no conflict.
      for (const next of queue.all()) {
        const follows = change.edit && next.url === change.url && next.revision === change.revision;
        if (follows && next.id !== change.id) queue.update(next, { revision: seen });
      }
      return { builder, done: Number(done), refusal: refused ? { code: outcome, message } : null };
    },
  },

  plan: {
    sentTogether: 1,

    request([{ id, edit }]) {
      const fields = edit ? { edit: JSON.stringify(edit), idempotency_key: id } : {};
      return { method: "POST", body: new URLSearchParams(fields) };
    },

    read(text) {
      const plan = new DOMParser().parseFromString(text, "text/html").getElementById("plan");
      return plan && { plan };
    },
  },

  counter: {
    sentTogether: 1,

    request([{ field, mark, started }]) {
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
  // Set by a page that draws the answers itself: { url, look(), fields(), show(answer, change, settled) }.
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

  // The first that waits, and those right behind it that were made on the same state of the same thing.
  nextChanges() {
    const [first, ...rest] = queue.withStatus("waiting");
    if (!first) return [this.page.look()];
    const changes = [first];
    for (const next of rest.slice(0, KINDS[first.kind].sentTogether - 1)) {
      if (next.url !== first.url || next.revision !== first.revision) break;
      changes.push(next);
    }
    return changes;
  },

  async sendNext() {
    const changes = this.nextChanges();
    const isLook = !changes[0].id;
    // Any answer to this page's edits is a look too.
    const looks = this.lookWanted && (isLook || (changes[0].kind === "edit" && changes[0].url === this.page?.url));
    if (looks) this.lookWanted = false;
    const answer = await this.ask(changes);
    this.trouble = answer.trouble ?? "";
    if (this.trouble) {
      this.lookWanted ||= looks;
      return;
    }
    // A refusal is of the last that is settled. An error that says no more is of the first.
    const settled = isLook ? [] : changes.slice(0, answer.done || 1);
    for (const change of settled) this.settle(change, change === settled.at(-1) ? answer : {});
    if (changes[0].url === this.page?.url) this.page.show(answer, settled.at(-1) ?? changes[0], settled);
  },

  async ask(changes) {
    const [change] = changes;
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
      const options = { ...kind.request(changes, pageFields), headers, signal: AbortSignal.timeout(PATIENCE) };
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

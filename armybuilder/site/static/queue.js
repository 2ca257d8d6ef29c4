// What was typed or tapped, kept on the device until the server has it. Every page and tab shares it.
//
// A change has:
//   kind, url    how and where sending.js sends it
//   place, page  the name and address of the page that it was made on
//   label        what it is, in the player's words
//   field        what it sets, if a later change can take its place
//   status       "typing", "waiting", or "refused" with a `reason`
const signedIn = document.getElementById("notice").dataset;

// Falls back on the page's memory where the browser's storage is full or switched off.
const device = {
  unkept: new Map(),

  keys(prefix) {
    const keys = new Set(this.unkept.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {
      // Only what is in memory, then.
    }
    return [...keys].filter((key) => key.startsWith(prefix));
  },

  read(key) {
    try {
      return this.unkept.get(key) ?? JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },

  write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, value);
    }
  },

  remove(key) {
    this.unkept.delete(key);
    try {
      localStorage.removeItem(key);
    } catch {
      // It was only in memory.
    }
  },
};

// Each change has a key of its own, so two tabs never write over each other's.
const queue = {
  everyones() {
    const changes = device.keys("change ").map((key) => device.read(key));
    return changes.filter(Boolean).sort((one, other) => one.order - other.order || one.id.localeCompare(other.id));
  },

  // A guest who signs in brings their armies along, and so their changes too.
  all() {
    return this.everyones().filter(({ user }) => user === signedIn.user || user === signedIn.formerGuest);
  },

  withStatus(status) {
    return this.all().filter((change) => change.status === status);
  },

  add(details) {
    // The phone's clock may be set back.
    const order = Math.max(Date.now(), (this.everyones().at(-1)?.order ?? 0) + 1);
    const change = { status: "waiting", ...details, id: freshKey(), user: signedIn.user, order };
    device.write(`change ${change.id}`, change);
    this.announce();
    return change;
  },

  update({ id }, details) {
    const change = device.read(`change ${id}`);
    // Another tab may have sent it meanwhile.
    if (change) device.write(`change ${id}`, { ...change, ...details });
    this.announce();
  },

  remove({ id }) {
    device.remove(`change ${id}`);
    this.announce();
  },

  // Listeners to "queue" hear of several steps at once, when the last is done.
  announce() {
    if (this.announcing) return;
    this.announcing = true;
    queueMicrotask(() => {
      this.announcing = false;
      document.dispatchEvent(new Event("queue"));
    });
  },
};

addEventListener("storage", () => queue.announce());

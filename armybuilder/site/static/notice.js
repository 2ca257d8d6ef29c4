// Says, on any page, what is waiting and what the server refused.
const notice = {
  box: document.getElementById("notice"),
  news: "",

  part(name) {
    return this.box.querySelector(`[data-part=${name}]`);
  },

  tell(news, code) {
    this.news = news;
    this.newsCode = code;
    queue.announce();
  },

  draw() {
    const waiting = queue.withStatus("waiting").length;
    const refused = queue.withStatus("refused");
    // A conflict already says that the army was changed elsewhere.
    if (this.newsCode === "also_changed" && refused.some(({ code }) => code === "changed_elsewhere")) this.news = "";
    let { trouble } = sender;
    // Whose they are, and what, is not for a stranger to see.
    if (!signedIn.user && queue.everyones().some(({ status }) => status !== "refused")) trouble = "signed-out";
    if (trouble === "offline" && sender.page?.showsSignal) trouble = "";
    if (trouble === "signed-out" && location.pathname === this.part("sign-in").pathname) trouble = "";

    const state = JSON.stringify([trouble, waiting, this.news, refused.map(({ id }) => id), location.search]);
    if (state === this.drawn) return;
    this.drawn = state;
    this.part("offline").hidden = trouble !== "offline";
    this.part("waiting").hidden = !waiting;
    this.part("count").textContent = waiting;
    this.part("kept").hidden = device.unkept.size > 0;
    this.part("unkept").hidden = device.unkept.size === 0;
    this.part("signed-out").hidden = trouble !== "signed-out";
    this.part("sign-in").search = new URLSearchParams({ next: location.pathname + location.search });
    this.part("news").textContent = this.news;
    this.part("news").hidden = !this.news;
    this.part("refused").replaceChildren(...this.refusals(refused));
    // What merely says what else an edit did is no alarm.
    this.box.classList.toggle("mild", this.newsCode === "side_effect" && !trouble && !refused.length);
    this.box.hidden = !(trouble || this.news || refused.length);
  },

  // One heading for the changes that share a page and a reason.
  refusals(refused) {
    const groups = new Map();
    for (const change of refused) {
      const key = `${change.url} ${change.reason}`;
      if (!groups.has(key)) groups.set(key, this.heading(change));
      groups.get(key).querySelector("[data-slot=changes]").append(this.item(change));
    }
    return groups.values();
  },

  copyOf(name) {
    return this.part(name).content.firstElementChild.cloneNode(true);
  },

  heading({ place, page, reason }) {
    const group = this.copyOf("group");
    Object.assign(group.querySelector("[data-slot=place]"), { textContent: place, href: page });
    group.querySelector("[data-slot=reason]").textContent = reason;
    return group;
  },

  item(change) {
    const item = this.copyOf("item");
    item.querySelector("[data-slot=label]").textContent = change.label;
    const field = change.code === "changed_elsewhere" && document.getElementById(change.field);
    const theirs = item.querySelector("[data-slot=theirs]");
    theirs.hidden = !field;
    if (field) theirs.append(field.selectedOptions?.[0].text ?? field.dataset.was);
    const [mine, again] = item.querySelectorAll("button");
    // Only where the other value can be seen.
    mine.hidden = !(change.code === "changed_elsewhere" && change.url === sender.page?.url);
    mine.addEventListener("click", () => this.sendAgain(change, { ...change.edit, was: {} }));
    again.hidden = change.code !== "server_error";
    again.addEventListener("click", () => this.sendAgain(change, change.edit));
    return item;
  },

  sendAgain(change, edit) {
    // The player has seen the army as this page shows it.
    const seen = change.url === sender.page?.url ? sender.page.look() : {};
    queue.add({ ...change, ...seen, edit, status: "waiting" });
    queue.remove(change);
    sender.send();
  },

  close() {
    this.news = "";
    for (const change of queue.withStatus("refused")) queue.remove(change);
    this.draw();
    this.box.hidden = true;
  },
};

document.addEventListener("queue", () => notice.draw());
addEventListener("DOMContentLoaded", () => notice.draw());
notice.part("retry").addEventListener("click", () => sender.send());
notice.part("close").addEventListener("click", () => notice.close());

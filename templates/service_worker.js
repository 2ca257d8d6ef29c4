// Serves the table view from the device when there is no signal. table.js puts it there; nothing else is kept.
const PATIENCE = 4000;
const isTable = (url) => /\/table\/[^/]+\/$/.test(url);

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function tablePage(request) {
  const cache = await caches.open("table");
  const kept = await cache.match(request, { ignoreVary: true });
  const fresh = fetch(request).then(async (response) => {
    // The battle is over, or no longer this person's.
    if (!response.ok && response.status < 500) await cache.delete(request, { ignoreVary: true });
    return response.status >= 500 && kept ? kept : response;
  });
  if (!kept) return fresh;
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

// Opened from the home screen with no signal, the site shows the latest battle.
async function frontPage(request) {
  try {
    return await fetch(request);
  } catch (error) {
    const latest = (await (await caches.open("table")).keys()).findLast(({ url }) => isTable(url));
    if (!latest) throw error;
    return Response.redirect(latest.url);
  }
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && isTable(pathname) && !pathname.startsWith("/api/"))
    event.respondWith(tablePage(request));
  else if (request.mode === "navigate" && pathname === "/") event.respondWith(frontPage(request));
  // A static file's name changes with its content.
  else if (pathname.startsWith("/static/"))
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
});

// What was shared to the installed app, on its way from the service worker to the card. It never reaches the network.

import { Failure } from "./failure.js";

const SHARED_CACHE = "pagecomb shared";

/** @param {Request} request */
export async function keepShared(request) {
  const cache = await caches.open(SHARED_CACHE);
  await cache.put("shared", new Response(await request.formData()));
}

export async function takeShared() {
  const kept = await caches.match("shared", { cacheName: SHARED_CACHE });
  if (!kept) throw new Failure("no-page", "nothing was shared");
  const form = await kept.formData();
  await caches.delete(SHARED_CACHE);
  return form;
}

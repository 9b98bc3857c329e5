// Reaching the site from a page that keeps itself current, and saying so in core/connection.html when it cannot.

const TIMEOUT_MS = 10_000;
const LONGEST_WAIT_MS = 30_000;
const banner = document.getElementById("connection");
const listeners = [];
let trouble = null;

/** Like `fetch`, but it also rejects when the site is slow, down or busy. `waitMs` is then its Retry-After. */
export async function reach(url, options) {
  const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
  if (response.status < 500 && response.status !== 429) return response;
  const waitMs = Math.min(1000 * Number(response.headers.get("Retry-After")) || 0, LONGEST_WAIT_MS);
  throw Object.assign(new Error(response.statusText), { waitMs });
}

/** `kind` is "lost", "logged-out" or "shut-out", or null once all is well. */
export function report(kind) {
  if (kind === trouble) return;
  trouble = kind;
  for (const notice of banner?.children ?? []) notice.hidden = notice.dataset.trouble !== kind;
  if (!kind) for (const listener of listeners) listener();
}

export function currentTrouble() {
  return trouble;
}

export function onReconnect(listener) {
  listeners.push(listener);
}

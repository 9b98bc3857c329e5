// Keeps a race page current, and carries a driver's actions to the site. It knows no game.
//
// A game's own module imports from here:
//   onUpdate(listener)  calls listener({view, seat, changed}) at once and after every change.
//                       `view` is the rules' view; `changed` is a Set of the regions replaced.
//   submit(action)      sends an action for the current step, then refreshes the page. Resolves to
//                       whether it was accepted; a refusal is shown in the page's alert.
//   preview(action)     resolves to {html, preview}, to {error: "a sentence"}, or to null if a
//                       later call has overtaken it or the site cannot be reached.
//
// A page with no data-live-url is never polled. It calls show(state) and say(message) itself.
//
// While an action is on its way the #race element has aria-busy="true". Its data-step names the
// current step, and its data-status is the race's status.

const root = document.getElementById("race");
const alertBox = document.getElementById("race-alert");
const listeners = [];

const POLL_MS = 1500;
const EAGER_POLL_MS = 150; // A worker is about to answer.
const EAGER_POLLS = 20;
const HIDDEN_POLL_MS = 15000;
const TIMEOUT_MS = 10000;
const SEND_TRIES = 4;

let state = JSON.parse(document.getElementById("race-state").textContent);
let etag = null;
let timer = null;
let eagerPolls = 0;
let latestPreview = 0;

export function onUpdate(listener) {
  listeners.push(listener);
  listener({ view: state.view, seat: state.seat, changed: new Set(Object.keys(state.regions)) });
}

export async function submit(action) {
  if (root.ariaBusy === "true") return false;
  root.ariaBusy = "true";
  try {
    const response = await sendUntilAnswered({ step: state.step, action });
    say(response.ok ? "" : (await response.json()).error.message);
    await refresh();
    return response.ok;
  } catch {
    say(root.dataset.unsent);
    return false;
  } finally {
    root.ariaBusy = "false";
  }
}

export async function preview(action) {
  const ticket = ++latestPreview;
  try {
    const answer = await (await post(root.dataset.previewUrl, { action })).json();
    if (ticket !== latestPreview) return null;
    return answer.error ? { error: answer.error.message } : answer;
  } catch {
    return null;
  }
}

// Sending again is safe: a repeat of a step's action gets the first answer.
async function sendUntilAnswered(body) {
  for (let tries = 1; ; tries++) {
    try {
      return await post(root.dataset.actionsUrl, body);
    } catch (error) {
      if (tries === SEND_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 500 * tries));
    }
  }
}

function post(url, body) {
  return fetch(url, {
    method: "POST",
    headers: {
      Accept: "application/json",
      "Content-Type": "application/json",
      "X-CSRFToken": root.dataset.csrf,
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

export function say(message) {
  alertBox.textContent = message;
  alertBox.hidden = !message;
}

async function refresh() {
  if (!root.dataset.liveUrl) return;
  let next = null;
  try {
    next = await fetchChanges();
    if (alertBox.textContent === root.dataset.offline) say("");
  } catch {
    say(root.dataset.offline);
  }
  try {
    if (next && next.version > state.version) show(next);
  } finally {
    schedule();
  }
}

async function fetchChanges() {
  const response = await fetch(root.dataset.liveUrl, {
    cache: "no-store",
    headers: etag ? { "If-None-Match": etag } : {},
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status === 304) return null;
  if (!response.ok) throw new Error(response.statusText);
  const next = await response.json();
  etag = response.headers.get("ETag");
  return next;
}

export function show(next) {
  if (next.layout !== state.layout) return location.reload();
  const changed = new Set();
  for (const region of root.querySelectorAll("[data-region]")) {
    const name = region.dataset.region;
    if (next.regions[name] === state.regions[name]) continue;
    region.innerHTML = next.regions[name];
    changed.add(name);
  }
  state = next;
  eagerPolls = 0;
  Object.assign(root.dataset, { status: state.status, step: state.step ?? "" });
  for (const listener of listeners) listener({ view: state.view, seat: state.seat, changed });
}

function schedule() {
  clearTimeout(timer);
  if (!state.live) return;
  let delay = document.hidden ? HIDDEN_POLL_MS : POLL_MS;
  if (state.resolving && eagerPolls++ < EAGER_POLLS) delay = EAGER_POLL_MS;
  timer = setTimeout(refresh, delay);
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
schedule();

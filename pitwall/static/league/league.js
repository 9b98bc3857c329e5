import { reach, report } from "../connection.js";

const REFRESH_MS = 1500;
const DOUBLE_CLICK_MS = 2000;

// <form data-once> ignores the second half of a double click.
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  if (event.timeStamp - sentAt.get(form) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// <form data-guess-zone> starts on the browser's time zone.
const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

// An element with data-refresh="URL" is replaced from there, until its replacement has none.
async function refresh() {
  const stale = document.querySelector("[data-refresh]");
  if (!stale) return;
  let waitMs = 0;
  try {
    const response = await reach(stale.dataset.refresh);
    if (response.ok) stale.outerHTML = await response.text();
    else waitMs = 10 * REFRESH_MS;
    report(response.ok ? null : "shut-out");
  } catch (error) {
    waitMs = error.waitMs ?? 0;
    report("lost");
  }
  setTimeout(refresh, Math.max(REFRESH_MS, waitMs));
}
setTimeout(refresh, REFRESH_MS / 3);

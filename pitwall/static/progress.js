// <form data-progress> that includes core/progress.html shows how much has been sent, and then that
// the site is working. If sending fails, the form stays as it was, files and all. Without this
// script it is an ordinary form.

import { csrfToken } from "./csrf.js";

const STALLED_MS = 45_000;
const WORKING_MS = 300_000;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const panel = form.matches("[data-progress]") && form.querySelector(".sending");
  if (!panel || event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.progress === "sending") return;
  const body = new FormData(form, event.submitter);
  body.set("csrfmiddlewaretoken", csrfToken(body.get("csrfmiddlewaretoken")));
  setSending(form, true);
  const request = await send(form, body, panel);
  const redirect = request.status === 204 && request.getResponseHeader("Location");
  if (request.status === 200) return showAnswer(form, request.responseText);
  if (redirect && !redirect.startsWith(panel.dataset.loginUrl)) return location.assign(redirect);
  setSending(form, false);
  const failure = panel.querySelector(".notice");
  failure.textContent = redirect ? panel.dataset.loggedOut : cause(request, panel.dataset);
  failure.hidden = false;
  failure.scrollIntoView({ block: "nearest" });
});

// The back button may bring a page back as it was left.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-progress=sending]")) setSending(form, false);
});

function setSending(form, isSending) {
  form.dataset.progress = isSending ? "sending" : "";
  for (const button of form.querySelectorAll("button")) button.ariaDisabled = isSending || null;
  form.querySelector(".sending .notice").hidden = true;
  form.querySelector(".sending label").hidden = !isSending;
}

// Resolves to the request when it has ended, well or badly. `fetch` cannot report an upload's progress.
function send(form, body, panel) {
  const request = new XMLHttpRequest();
  const bar = panel.querySelector("progress");
  const stage = panel.querySelector("[role=status]");
  let watchdog = null;
  const allow = (ms) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => request.abort(), ms);
  };
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = total ? loaded / total : 0;
    allow(STALLED_MS);
  };
  request.upload.onload = () => {
    request.wasDelivered = true;
    bar.removeAttribute("value");
    stage.textContent = panel.dataset.working;
    allow(WORKING_MS);
  };
  bar.value = 0;
  stage.textContent = panel.dataset.sending;
  bar.scrollIntoView({ block: "nearest" });
  allow(STALLED_MS);
  request.open("POST", form.getAttribute("action") ?? location.href);
  request.setRequestHeader("Accept", "application/json"); // For a refusal that has no form to show.
  request.setRequestHeader("X-Redirect", "manual");
  request.send(body);
  return new Promise((resolve) => {
    request.onloadend = () => {
      clearTimeout(watchdog);
      resolve(request);
    };
  });
}

function cause(request, words) {
  if (!request.status) return request.wasDelivered ? words.unanswered : words.dropped;
  try {
    const { message, details } = JSON.parse(request.responseText).error;
    return [...new Set([message, ...details.map((each) => each.message)])].join(" ");
  } catch {
    return request.status === 413 ? words.tooLarge : words.failed.replace("{status}", request.status);
  }
}

// The answer is a page: the form with its faults, or its next step.
function showAnswer(form, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const main = page.querySelector("main");
  document.title = page.title;
  document.querySelector("main").replaceWith(main);
  const fault = main.querySelector("[aria-invalid=true], .notice.error, .errorlist");
  for (const chosen of fault ? form.querySelectorAll("[type=file][name]") : []) {
    const input = main.querySelector(`[type=file][name="${chosen.name}"]`);
    if (input && input.ariaInvalid !== "true") input.files = chosen.files;
  }
  for (const note of main.querySelectorAll("[data-files-lost]")) note.remove();
  const start = fault ?? main;
  if (start.tabIndex < 0) start.tabIndex = -1;
  start.focus();
  if (!fault) scrollTo(0, 0);
}

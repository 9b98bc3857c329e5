const form = document.querySelector("#builder");
let unsaved = false;

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const input = target.parentElement.querySelector("input");
  input.stepUp(Number(target.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// The weapons are redrawn with every answer. Keep the armoury open, unless it has just been used.
let armouryWasOpen = false;
const armoury = () => document.querySelector("#armoury");
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const button = detail.requestConfig.elt.closest("button");
  armouryWasOpen = !button && armoury().parentElement.open;
  if (button) requestAnimationFrame(() => armoury().focus());
});
form.addEventListener("htmx:oobAfterSwap", () => {
  armoury().parentElement.open = armouryWasOpen;
});

form.addEventListener("htmx:beforeRequest", () => (unsaved = true));
form.addEventListener("submit", () => {
  htmx.trigger(form, "htmx:abort");
  removeEventListener("beforeunload", warn);
});
const warn = (event) => unsaved && event.preventDefault();
addEventListener("beforeunload", warn);

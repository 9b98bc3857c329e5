// Swagger UI has a dark theme, but chooses it by a class.
const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", follow);
follow();

// What its markup lacks for screen readers and keyboards. It redraws itself, so this is repeated.
const ATTRIBUTES = {
  ".information-container": { role: "region", "aria-label": "About the API" },
  ".scheme-container": { role: "region", "aria-label": "Authorisation" },
  ".filter-container": { role: "search" },
  ".opblock-tag, .models h4": { "aria-level": "2" },
  ".opblock h4": { "aria-level": "3" },
  ".opblock h5": { "aria-level": "4" },
  ".examples-select-element": { "aria-label": "Example" },
  ".opblock pre": { tabindex: "0" },
};
const reference = document.getElementById("swagger-ui");

function mend() {
  for (const [selector, attributes] of Object.entries(ATTRIBUTES)) {
    for (const element of reference.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
  // A link inside a button. The button itself puts the operation in the address.
  for (const link of reference.querySelectorAll("button a[href]")) link.removeAttribute("href");
}
new MutationObserver(mend).observe(reference, { childList: true, subtree: true });
mend();

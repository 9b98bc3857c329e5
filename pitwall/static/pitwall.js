// Behaviour that any page can ask for in its markup.

// <form data-confirm="Question?"> asks first.
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// <button data-copy="#id" data-copied="Copied"> copies an input's value.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const input = document.querySelector(button.dataset.copy);
  input.select();
  if (!navigator.clipboard) return; // Only secure origins have one; the text stays selected.
  await navigator.clipboard.writeText(input.value);
  button.textContent = button.dataset.copied;
});

for (const link of document.querySelectorAll(".subnav a, .masthead nav a")) {
  if (link.pathname !== location.pathname) continue;
  link.setAttribute("aria-current", "page");
  link.parentElement.scrollLeft = link.offsetLeft - link.parentElement.clientWidth / 2;
}

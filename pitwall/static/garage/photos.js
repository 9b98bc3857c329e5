// Refuse too large a batch before it is sent.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.most) return;
  const tooMany = target.files.length > Number(target.dataset.most);
  target.setCustomValidity(tooMany ? target.dataset.tooMany : "");
  target.reportValidity();
});

// An upload is slow enough to invite a second click.
document.addEventListener("submit", ({ target, submitter }) => {
  if (target.enctype === "multipart/form-data" && submitter) submitter.disabled = true;
});
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("form[enctype] button")) button.disabled = false;
});

// A thumbnail takes the place of the large photo.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-enlarge]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const plate = document.querySelector(".plate");
  plate.href = plate.querySelector("img").src = link.href;
  plate.scrollIntoView({ block: "nearest" });
});

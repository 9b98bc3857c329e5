// A refused form may be sent again after a login in another tab.

import { csrfToken } from "./csrf.js";

document.getElementById("resend").addEventListener("submit", ({ target }) => {
  const token = target.querySelector("[name=csrfmiddlewaretoken]");
  token.value = csrfToken(token.value);
});

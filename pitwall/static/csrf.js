// Logging in again changes the token, so the cookie's is fresher than the one that came with the page.
export function csrfToken(fromPage) {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? fromPage;
}

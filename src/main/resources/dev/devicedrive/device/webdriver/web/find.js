// The element that the selectors in arguments[0] lead to, each inside the shadow root of the last.

let found = null;
for (const selector of arguments[0]) {
  const root = found ? dom.shadowRoot(found) : document;
  found = root && root.querySelector(selector);
  if (!found) return null;
}
return found;

// Selects what a field holds, so that keys replace it as a person's do.
// arguments: the field, or null for the focused one; text to insert, or null to leave that to keys;
// whether to delete the content now, for a driver whose keys ignore the selection.
// Returns "done"; "keys", "emptied" or "delete" once the field is ready for keys; or why nothing was done.

function focused() {
  let element = document.activeElement;
  for (;;) {
    const root = element && (element.shadowRoot || element.contentDocument);
    if (!root || !root.activeElement) return element;
    element = root.activeElement;
  }
}

const field = arguments[0] || focused();
const text = arguments[1];
if (!field) return 'no field';
const doc = field.ownerDocument;
const native = /^(input|textarea)$/.test(field.localName);
if (native && field.type === 'file') return 'file';
if (native ? /^(checkbox|radio|button|submit|reset|image)$/.test(field.type) : !field.isContentEditable) {
  // Keys may still mean something to a custom text box, or to a frame that cannot be looked into.
  return field.matches('iframe, [role=textbox], [role=searchbox]') && text !== '' ? 'keys' : 'no field';
}
if (field.readOnly || field.disabled) return 'read-only';

// These are picked and not typed: what keys do to them depends on the device's locale.
if (native && /^(date|time|month|week|datetime-local|range|color)$/.test(field.type)) {
  if (text === null) return 'picked';
  const trial = field.cloneNode();
  trial.value = text;
  const misread = field.type === 'range' ? isNaN(parseFloat(text)) : text !== '' && trial.value === '';
  if (misread) return 'format ' + field.type;
  field.focus();
  Object.getOwnPropertyDescriptor(doc.defaultView.HTMLInputElement.prototype, 'value').set.call(field, text);
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, {bubbles: true, composed: true}));
  return 'done';
}

const selectAll = () => (native ? field.select() : doc.getSelection().selectAllChildren(field));
const content = () => (native ? field.value || field.validity.badInput : field.textContent);
field.focus();
// Editing commands go to the focus, which a page may have kept elsewhere.
if (!field.contains(field.getRootNode().activeElement) && !field.getRootNode().activeElement?.isContentEditable) {
  return 'no focus';
}
selectAll();
if (text) {
  doc.execCommand('insertText', false, text);
  return 'done';
}
if (content() && arguments[2]) {
  const value = () => (native ? field.value : field.textContent);
  const before = value();
  doc.execCommand('delete');
  // A page may put something back, such as a zero, which the keys must then replace.
  if (content()) selectAll();
  if (text !== null) return 'done';
  let emptied = value();
  const changed = () => value() !== emptied || Boolean(field.validity?.badInput);
  let tookKeys = false;
  const watching = new AbortController();
  const {signal} = watching;
  // The zero may also come from a timer, at any time before the first key.
  doc.defaultView.addEventListener('keydown', () => (emptied = value()), {capture: true, once: true, signal});
  // On the window, so that the page's own listeners have had their chance to undo a key.
  doc.defaultView.addEventListener('input', () => (tookKeys ||= changed()), {signal});
  window[Symbol.for('device-drive.refill')] = typed => {
    watching.abort();
    // Typing 0 over "$0.00" changes nothing, and is no refusal.
    const number = text => parseFloat(/\d[\d.,]*/.exec(text)?.[0].replace(',', '.'));
    const holdsTyped = /^[\d.,]+$/.test(typed) ? number(typed) === number(emptied) : typed !== '' && typed === emptied;
    if (tookKeys || changed() || holdsTyped || field.getRootNode().activeElement !== field) return;
    selectAll();
    doc.execCommand('insertText', false, before);
  };
  return 'emptied';
}
if (!content()) return text === null ? 'keys' : 'done';
// The driver or the page may move the caret before the first key comes.
const reselect = event => event.composedPath().includes(field) && selectAll();
doc.defaultView.addEventListener('keydown', reselect, {capture: true, once: true});
field.addEventListener('blur', () => doc.defaultView.removeEventListener('keydown', reselect, true), {once: true});
return text === null ? 'keys' : 'delete';

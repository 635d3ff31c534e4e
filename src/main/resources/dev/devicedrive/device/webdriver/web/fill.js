// Empties a field with the editing commands that a keyboard uses, so that frameworks see the change.
// arguments: the field, or null for the focused one; text to insert, or null to leave that to keys.
// Returns "done", "keys" once the field is ready for them, or why nothing was done.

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
if (content()) doc.execCommand('delete');
// A page may put something back, such as a zero, which the keys must then replace.
if (content()) selectAll();
return text === null ? 'keys' : 'done';

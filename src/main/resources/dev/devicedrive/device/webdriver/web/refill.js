// Puts back what fill.js deleted from a field, if the field has taken no key since.
// arguments: the text that was typed, or nothing of it if it is secret.

const name = Symbol.for('device-drive.refill');
const refill = window[name];
delete window[name];
refill?.(arguments[0]);

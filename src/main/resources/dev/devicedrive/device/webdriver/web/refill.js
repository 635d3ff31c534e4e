// Puts back what fill.js deleted from a field, if the field has taken no key since.

const name = Symbol.for('device-drive.refill');
const refill = window[name];
delete window[name];
refill?.();

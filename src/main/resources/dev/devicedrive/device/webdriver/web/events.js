// Sends the events named in arguments[2] to what lies at arguments[0], arguments[1].

const [x, y, types] = arguments;
const {hit, frame} = under([x, y]);
const where = {clientX: x - frame.x, clientY: y - frame.y, view: frame.doc.defaultView};
const how = {pointerType: 'touch', isPrimary: true, bubbles: true, cancelable: true, composed: true};
for (const type of hit ? types.split(' ') : []) hit.dispatchEvent(new PointerEvent(type, {...where, ...how}));

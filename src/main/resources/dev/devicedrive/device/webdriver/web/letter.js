// Gives the middle of the letter that is nearest to the point arguments[0], arguments[1] in the
// same element, or null.

const [x, y] = arguments;
const {hit, frame} = under([x, y]);
const range = hit && frame.doc.caretRangeFromPoint?.(x - frame.x, y - frame.y);
const text = range?.startContainer;
if (text?.nodeType !== Node.TEXT_NODE || !text.length) return null;
const first = Math.max(0, range.startOffset - 1);
range.setStart(text, first);
range.setEnd(text, first + 1);
const letter = centreOf(placed(range.getBoundingClientRect(), frame)).map(Math.round);
// The point may have been chosen to keep away from a control, which a far letter would undo.
return under(letter).hit === hit && Math.hypot(letter[0] - x, letter[1] - y) <= 16 ? letter : null;

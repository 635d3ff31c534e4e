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
// The point was chosen to keep away from controls, so the letter must keep away from them too.
const reach = 16 / (shownPart.scale || 1);
const isRival = it => !isWithin(hit, it) && (it.onclick || dom.matches(it, 'a[href], button, input, select, [tabindex]'));
const crowded = [-reach, 0, reach].some(dx => [-reach, 0, reach].some(
  dy => outward(under([letter[0] + dx, letter[1] + dy]).hit).some(isRival)));
return under(letter).hit === hit && !crowded ? letter : null;

// Finds what scrolls.

const rootOf = doc => doc.scrollingElement || doc.documentElement;

function scrolls(element, vertical) {
  const room = vertical ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
  if (element === rootOf(element.ownerDocument)) return room > 2;
  return room > 2 && !scrollsWindow(element) && (vertical ? scrollsY : scrollsX)(element, styleOf(element));
}

/** The nearest element at or above this one that scrolls along the axis; for a frame, its page. */
function scrollerFrom(element, vertical) {
  const inner = element && element.contentDocument && rootOf(element.contentDocument);
  if (inner && scrolls(inner, vertical)) return inner;
  for (let it = element; it; it = parentOf(it)) if (scrolls(it, vertical)) return it;
  const frame = element && element.ownerDocument.defaultView.frameElement;
  return frame ? scrollerFrom(parentOf(frame), vertical) : null;
}

/** Whether a touch at this point of its own document would land in the element. */
const showsAt = (element, point) => isWithin(elementAt({doc: element.ownerDocument, x: 0, y: 0}, point), element);

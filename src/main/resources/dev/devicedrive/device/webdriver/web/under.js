// What lies under a finger. Points are measured from the corner of what the top window shows.

const shownPart = window.visualViewport || {offsetLeft: 0, offsetTop: 0, width: innerWidth};

/** The innermost element at the point and its frame, in frames of the same origin too. */
function under(point) {
  let frame = {doc: document, x: -shownPart.offsetLeft, y: -shownPart.offsetTop};
  let hit = elementAt(frame, point);
  while (hit && hit.localName === 'iframe' && hit.contentDocument) {
    const box = placed(hit.getBoundingClientRect(), frame);
    frame = {doc: hit.contentDocument, x: box.left + hit.clientLeft, y: box.top + hit.clientTop};
    hit = elementAt(frame, point);
  }
  return {hit, frame};
}

/** The element and those around it, innermost first. */
const outward = element => (element ? [element, ...outward(parentOf(element))] : []);

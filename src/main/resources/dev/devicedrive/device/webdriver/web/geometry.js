// Where things are. A box is {left, top, right, bottom} in CSS pixels, measured from the corner of
// what the top window shows, so that zoom and frames need no care further on.

const boxOf = (left, top, width, height) => ({left, top, right: left + width, bottom: top + height});
const isEmpty = box => box.right - box.left < 1 || box.bottom - box.top < 1;
const isTiny = box => box.right - box.left <= 2 && box.bottom - box.top <= 2;
const ICON_SIZE = 64;
const isIconSized = box => box.right - box.left <= ICON_SIZE && box.bottom - box.top <= ICON_SIZE;
const centreOf = box => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
const areaOf = box => (isEmpty(box) ? 0 : (box.right - box.left) * (box.bottom - box.top));
const NOWHERE = boxOf(0, 0, 0, 0);

function combine(a, b, near, far) {
  return {
    left: near(a.left, b.left),
    top: near(a.top, b.top),
    right: far(a.right, b.right),
    bottom: far(a.bottom, b.bottom),
  };
}
const overlap = (a, b) => combine(a, b, Math.max, Math.min);
const union = (a, b) => combine(a, b, Math.min, Math.max);

/** A client rectangle of the frame's document as a box. */
const placed = (rect, frame) => boxOf(rect.left + frame.x, rect.top + frame.y, rect.width, rect.height);

const userScrolls = overflow => overflow === 'auto' || overflow === 'scroll';
const scrollsX = (element, style) => userScrolls(style.overflowX) && element.scrollWidth > element.clientWidth + 2;
const scrollsY = (element, style) => userScrolls(style.overflowY) && element.scrollHeight > element.clientHeight + 2;

/** Whether the element's overflow is really the window's, as the root's and mostly the body's is. */
function scrollsWindow(element) {
  const root = element.ownerDocument.documentElement;
  return element === root || (element === element.ownerDocument.body && styleOf(root).overflow === 'visible');
}

/**
 * The area that scrolling can bring into `port`, the element's visible box. Right-to-left and
 * reversed content scrolls backwards.
 */
function scrollExtent(element, port, style) {
  const spare = (content, shown, backwards) => (backwards ? content - shown : 0);
  const reversed = axis => style.display.endsWith('flex') && style.flexDirection === axis + '-reverse';
  const x = spare(element.scrollWidth, element.clientWidth, style.direction === 'rtl' || reversed('row'));
  const y = spare(element.scrollHeight, element.clientHeight, reversed('column'));
  return boxOf(
    port.left - element.scrollLeft - x, port.top - element.scrollTop - y,
    element.scrollWidth, element.scrollHeight);
}

// A view says what of an element's content can be seen: `shown` now, `reach` after scrolling.
// `scroller` is the element that would move it, and is absent for what is fixed in place.
// `port` is what shows of that scroller, and `outer` the view in which the scroller lies.

function viewOfDocument(doc, frame, port, outer) {
  const scroller = doc.scrollingElement || doc.documentElement;
  const extent = scrollExtent(scroller, boxOf(frame.x, frame.y, 0, 0), styleOf(doc.body || scroller));
  return {shown: overlap(port, outer), reach: union(extent, port), scroller, port: overlap(port, outer)};
}

/** The view of an element's content, given the view in which the element itself lies. */
function viewInside(element, style, box, view) {
  const clipsX = style.overflowX !== 'visible';
  const clipsY = style.overflowY !== 'visible';
  if ((!clipsX && !clipsY) || /^(inline|contents)$/.test(style.display) || scrollsWindow(element)) {
    return view;
  }
  const port = {
    left: clipsX ? box.left : -Infinity, right: clipsX ? box.right : Infinity,
    top: clipsY ? box.top : -Infinity, bottom: clipsY ? box.bottom : Infinity,
  };
  const shown = overlap(view.shown, port);
  const reach = overlap(view.reach, port);
  if (isEmpty(reach) || isTiny(port)) return {shown: NOWHERE, reach: NOWHERE};
  const x = scrollsX(element, style);
  const y = scrollsY(element, style);
  if (!x && !y) return {...view, shown, reach};
  const extent = scrollExtent(element, box, style);
  if (x) Object.assign(reach, {left: extent.left, right: extent.right});
  if (y) Object.assign(reach, {top: extent.top, bottom: extent.bottom});
  return {shown, reach, scroller: element, port: shown, outer: view};
}

/**
 * The element that a touch at this point would hit in the frame's document, inside shadow roots
 * too.
 */
function elementAt(frame, [x, y]) {
  let hit = frame.doc.elementFromPoint(x - frame.x, y - frame.y);
  while (hit && dom.shadowRoot(hit)) {
    // Slotted text is reported as its host, with the element that shows it next in the stack.
    const host = hit;
    const inner = dom.shadowRoot(host).elementsFromPoint(x - frame.x, y - frame.y).find(it => it !== host);
    if (!inner || inner.getRootNode() !== dom.shadowRoot(host)) break;
    hit = inner;
  }
  return hit;
}

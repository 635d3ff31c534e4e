// Scrolls by most of a page. arguments: the container, or null for the main one; dx; dy.
// Returns true, having done nothing, where a finger must do it.

const [container, dx, dy] = arguments;
const vertical = dy !== 0;

/** The scroller that shows the most, unless a pane or dialog in the middle has taken over the page. */
function mainScroller() {
  const top = {doc: document, x: 0, y: 0};
  const found = [0.5, 0.3, 0.7, 0.1, 0.9]
    .map(y => scrollerFrom(elementAt(top, [innerWidth / 2, innerHeight * y]), vertical));
  const [middle] = found;
  const root = rootOf(document);
  const floats = it => Boolean(it) && (styleOf(it).position === 'fixed' || floats(parentOf(it)));
  if (middle && (floats(middle) || middle.clientHeight > innerHeight * 0.7)) return middle;
  return scrolls(root, vertical) ? root : found.find(Boolean);
}

const scroller = container ? scrollerFrom(container, vertical) : mainScroller();
// A script moves only the layout viewport, and so cannot reach the edges of a zoomed or too wide page.
const zoomed = window.visualViewport && visualViewport.width < innerWidth - 20;
if (zoomed && (!scroller || scroller === rootOf(document))) return true;
if (!scroller) return false;
const width = Math.min(scroller.clientWidth, innerWidth);
const height = Math.min(scroller.clientHeight, innerHeight);
scroller.scrollBy({left: dx * width * 0.8, top: dy * height * 0.8, behavior: 'instant'});
return false;

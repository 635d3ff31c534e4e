// Scrolls by most of a page. arguments: the container, or null for the main one; dx; dy.
// Where a finger must do it, does nothing and returns the box to swipe across, as [x, y, w, h].

const [container, dx, dy] = arguments;
const vertical = dy !== 0;
const root = rootOf(document);
const windowBox = boxOf(0, 0, innerWidth, innerHeight);
const shownOf = element => overlap(dom.getBoundingClientRect(element), windowBox);
const isUncovered = element => !isEmpty(shownOf(element)) && showsAt(element, centreOf(shownOf(element)));

/** Scrolls the element, and says whether it moved. */
function move(scroller) {
  const before = [scroller.scrollLeft, scroller.scrollTop].join();
  const width = Math.min(scroller.clientWidth, innerWidth);
  const height = Math.min(scroller.clientHeight, innerHeight);
  scroller.scrollBy({left: dx * width * 0.8, top: dy * height * 0.8, behavior: 'instant'});
  return [scroller.scrollLeft, scroller.scrollTop].join() !== before;
}

/** The scroller that shows the most, unless a pane or dialog in the middle has taken over the page. */
function mainScroller() {
  const top = {doc: document, x: 0, y: 0};
  const found = [0.5, 0.3, 0.7, 0.1, 0.9]
    .map(y => scrollerFrom(elementAt(top, [innerWidth / 2, innerHeight * y]), vertical))
    .filter(it => it && !choosesByScrolling(it));
  const [middle] = found;
  const floats = it => Boolean(it) && (styleOf(it).position === 'fixed' || floats(parentOf(it)));
  if (middle && (floats(middle) || middle.clientHeight > innerHeight * 0.7)) return middle;
  return scrolls(root, vertical) ? root : middle;
}

/** Scrolling a wheel changes its value, so it is moved only when it is named. */
const choosesByScrolling = element => Boolean(wheelOf(element, styleOf(element)));

/** A carousel that clips a row of slides and moves them itself, under a finger. */
function isSlideShow(element) {
  if (vertical || element.clientHeight < 80 || !/hidden|clip/.test(styleOf(element).overflowX)) return false;
  const [first, second] = elementsIn(elementsIn(element)[0] || element);
  return Boolean(second) && first.offsetWidth === second.offsetWidth && first.offsetTop === second.offsetTop
    && (element.scrollWidth > element.clientWidth + 2 || dom.getBoundingClientRect(first).left < shownOf(element).left - 2);
}

/** The elements inside this one that pass, the one that shows the most first. */
function allInside(element, test) {
  const found = [];
  firstInside(element, it => void (test(it) && found.push(it)));
  return found.sort((a, b) => areaOf(shownOf(b)) - areaOf(shownOf(a)));
}

const scrollersIn = element => allInside(element, it => scrolls(it, vertical) && !choosesByScrolling(it));

function swipeAcross(element) {
  const box = shownOf(element);
  return [box.left, box.top, box.right - box.left, box.bottom - box.top].map(Math.round);
}

// A script moves only the layout viewport, and so cannot reach the edges of a zoomed or too wide page.
const zoomed = window.visualViewport && visualViewport.width < innerWidth - 20;
const wholeView = () => [0, 0, visualViewport.width, visualViewport.height].map(Math.round);

if (container) {
  const scroller = (!scrolls(container, vertical) && scrollersIn(container)[0]) || scrollerFrom(container, vertical);
  for (let it = container; it && it !== scroller && window === top; it = parentOf(it)) {
    if (isSlideShow(it)) return swipeAcross(it);
  }
  if (zoomed && (!scroller || scroller === root)) return wholeView();
  if (scroller) move(scroller);
  return null;
}

const main = mainScroller();
if (zoomed && (!main || main === root)) return wholeView();
if (main && move(main)) return null;
// The main one is at its end, so whatever more there is lies in a smaller one.
const others = scrollersIn(document.documentElement).filter(it => it !== main && it.localName !== 'textarea');
if (others.filter(isUncovered).some(move)) return null;
const slideShows = allInside(document.documentElement, isSlideShow);
const carousels = vertical ? [] : [...others, ...slideShows];
if (carousels.length === 1 && isEmpty(shownOf(carousels[0]))) {
  carousels[0].scrollIntoView({block: 'center', behavior: 'instant'});
  if (others.some(move)) return null;
}
const slides = slideShows.find(isUncovered);
return slides ? swipeAcross(slides) : null;

// Finds a point at which a touch provably reaches an item, or what is in the way.

/** Each listed control by the elements that operate it. */
const controls = new Map();

/** The listed controls that show, which may draw a touch to themselves. */
const controlsInView = [];

/** Chrome may give a touch to a control that is up to 16 points away on the glass. */
const TOUCH_RADIUS = 16 / (window.visualViewport ? visualViewport.scale : 1);

/** Points of a box to try, the middle first. */
function pointsIn(box) {
  const shares = [0.5, 0.15, 0.85, 0.03, 0.97];
  const along = (from, to, share) => Math.min(to - 1, Math.max(from + 1, from + (to - from) * share));
  return shares.flatMap(y => shares.map(x => [along(box.left, box.right, x), along(box.top, box.bottom, y)]));
}

/** Whether an ancestor takes taps for a control that lets them through: its host or a tight wrapper. */
function takesTapsFor(hit, item) {
  if (!isWithin(item.target, hit) || controls.has(hit)) return false;
  const box = dom.getBoundingClientRect(hit);
  const listens = it => Boolean(it) && it.localName !== 'body' && (listensForTaps(it, box) || listens(parentOf(it)));
  return areaOf(box) <= 2 * areaOf(item.box)
    && (dom.getRootNode(item.target).host === hit || styleOf(hit).cursor === 'pointer' || listens(hit));
}

/** Whether a touch on `hit` operates the item, and not another control inside it or over it. */
function reachesItem(item, hit) {
  if (!isControl(item.role) && isWithin(item.target, hit)) return true;
  for (let node = hit; node; node = parentOf(node)) {
    if (node === item.target || item.own.includes(node)) return true;
    if (controls.has(node) && !isContainer(item)) break;
  }
  return isControl(item.role) && takesTapsFor(hit, item);
}

/** What a touch at this point would hit instead of the item; null if nothing is in the way. */
function obstacleAt(item, point) {
  const hit = elementAt(item.frame, point);
  if (hit && !reachesItem(item, hit)) return {hit, item};
  return item.frame.host ? obstacleAt(item.frame.host, point) : null;
}

/** Whether Chrome is sure to know that the control answers a tap. */
const answersTaps = item => isControl(item.role) && item.own.some(it =>
  dom.matches(it, 'a[href], button, input, select, textarea, label, summary, option, [tabindex], [contenteditable]')
  || listensForTaps(it, NOWHERE));

const mayAnswerTaps = item => answersTaps(item) || (isControl(item.role) && (!SEES_LISTENERS || hidesListeners(item.frame)));

const fingerAt = ([x, y]) => boxOf(x - TOUCH_RADIUS, y - TOUCH_RADIUS, 2 * TOUCH_RADIUS, 2 * TOUCH_RADIUS);

/** Whether a finger at this point also lies on something else, which may have an unseen listener. */
function isUnsureAt(item, point) {
  if (!hidesListeners(item.frame) || isContainer(item) || answersTaps(item)) return false;
  const finger = fingerAt(point);
  const hit = elementAt(item.frame, point);
  return page.mayListen.some(({element, box, frame}) => {
    const part = overlap(finger, box);
    return frame === item.frame && !isEmpty(part) && !isWithin(hit, element)
      && !(isControl(item.role) && isWithin(element, item.target)) && isWithin(elementAt(frame, centreOf(part)), element);
  });
}

/**
 * The control to which Chrome may move a touch at this point. It prefers what answers taps to what
 * does not, and a control to the one around it.
 */
function rivalAt(item, point) {
  const finger = fingerAt(point);
  return controlsInView.find(other => {
    if (other === item || isEmpty(overlap(finger, other.box)) || isWithin(item.target, other.target)) return false;
    const holdsItsOwn = mayAnswerTaps(item) && !isWithin(other.target, item.target);
    if (holdsItsOwn || !mayAnswerTaps(other)) return false;
    return Array.from(dom.getClientRects(other.target), rect => overlap(finger, placed(rect, other.frame)))
      .some(part => !isEmpty(part) && isWithin(elementAt(other.frame, centreOf(part)), other.target));
  });
}

/** The first free point of the box: one that is sure, else one with no known rival, else any. */
function freePointIn(item, box) {
  let crowded, unsure;
  const points = pointsIn(box);
  for (const [i, point] of points.entries()) {
    // Where the middle row and column are all covered, the corners are not worth the time.
    if (!crowded && !unsure && i > 5 && i % 5 !== 0) continue;
    if (obstacleAt(item, point)) continue;
    const rival = rivalAt(item, point);
    // A container is mostly swiped, which is best begun in its middle.
    if (isContainer(item) || (!rival && !isUnsureAt(item, point))) return {point, rival, middle: i === 0};
    if (rival) crowded = crowded || {point, rival};
    else unsure = unsure || {point, unsure: true};
  }
  return unsure || crowded;
}

const isContainer = item => /^(list|dialog|webview)$/.test(item.role);

/** Where to touch the item. Text that is crowded at its start may have room further on in its block. */
function bestPoint(item, shown) {
  const free = freePointIn(item, shown);
  if (!free || !free.rival || item.role !== 'text') return free;
  const block = dom.firstElementChild(item.element) ? item.box : placed(dom.getBoundingClientRect(item.element), item.frame);
  const further = freePointIn(item, overlap(block, item.view.shown));
  return further && !further.rival ? {...further, middle: false} : free;
}

/** Whether the hit element, or one around it but not around the target, draws over the target. */
function hides(hit, target) {
  for (let it = hit; it && !isWithin(target, it); it = parentOf(it)) {
    const {backgroundColor, backgroundImage, position} = styleOf(it);
    const painted = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none';
    if (painted || position === 'fixed' || /^(img|video|canvas|iframe)$/.test(it.localName)) return true;
  }
  return false;
}

/** Whether the hit element stays where it is while the scroller moves the target. */
function staysPut(hit, scroller, target) {
  if (!hit || isWithin(target, hit)) return false;
  for (let it = hit; it; it = parentOf(it)) {
    if (it === scroller || isWithin(target, it)) return !isWithin(it, scroller);
    if (/^(fixed|sticky)$/.test(styleOf(it).position)) return true;
  }
  return true;
}

const columns = new Map();

/** What is hit at even steps down the view, near `x`. Rows share the answer. */
function columnAt({frame, view: {scroller, port}}, x) {
  if (!columns.has(scroller)) columns.set(scroller, new Map());
  const known = columns.get(scroller);
  const key = Math.round(x / 24);
  if (!known.has(key)) {
    const heights = Array.from({length: 12}, (_, i) => port.top + (port.bottom - port.top) * (i + 0.5) / 12);
    known.set(key, heights.map(y => ({y, hit: elementAt(frame, [x, y])})));
  }
  return known.get(key);
}

/** Whether scrolling could move the point out from under the obstacle, to a place that is clear. */
function scrollingClears({hit, item}, [x, y]) {
  for (let view = item.view; view && view.scroller; view = view.outer) {
    const {scroller} = view;
    if (!staysPut(hit, scroller, item.target)) return false;
    const below = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
    const clear = spot => !staysPut(spot.hit, scroller, item.target) && y - spot.y <= below + 40 && spot.y - y <= scroller.scrollTop + 40
      && (spot.y < y ? below : scroller.scrollTop) > 0;
    if (columnAt({frame: item.frame, view}, x).some(clear)) return true;
  }
  return false;
}

/** What lies over all of the page or pane in which an off-screen item would be scrolled into view. */
function layerOver(item) {
  const screen = item.frame.fixedView.shown;
  let {view} = item;
  while (view && view.scroller && areaOf(view.port) < areaOf(screen) / 2) view = view.outer;
  if (!view || !view.scroller) return undefined;
  const spots = [0.1, 0.5, 0.9].flatMap(share =>
    columnAt({frame: item.frame, view}, view.port.left + (view.port.right - view.port.left) * share));
  const covers = spot => staysPut(spot.hit, view.scroller, item.target);
  const middle = spots[spots.length / 2];
  return covers(middle) && spots.every(covers) && hides(middle.hit, item.target) ? middle.hit : undefined;
}

/** The box to aim at: the middle of a link that wraps may lie outside it. */
function aimOf(item) {
  if (item.role === 'text') return item.spot || item.box;
  const rects = item.role === 'link' ? Array.from(dom.getClientRects(item.target)) : [];
  const first = rects.length > 1 && rects.find(rect => rect.width && rect.height);
  return first ? placed(first, item.frame) : item.box;
}

function isBehindModal(item) {
  for (let it = item; it; it = it.parent) if (it === page.modal) return false;
  return page.modal !== null;
}

function cover(item, element) {
  item.coveredBy = element;
  item.states.push('covered');
}

/** Notes a point of a backdrop, an empty layer over the whole window, where a tap closes a pop-up. */
function noteBackdrop(hit, item) {
  const fills = areaOf(dom.getBoundingClientRect(hit)) >= 0.9 * areaOf(item.frame.fixedView.shown);
  if (fills && !elementsIn(hit).some(it => dom.getClientRects(it).length) && !/\S/.test(dom.textContent(hit))) {
    const around = [-1, 1].flatMap(dx => [-1, 1].map(dy => [item.touch[0] + dx * TOUCH_RADIUS, item.touch[1] + dy * TOUCH_RADIUS]));
    if (around.every(point => elementAt(item.frame, point) === hit)) {
      page.backdrop = {element: hit, frame: item.frame, touch: item.touch};
    }
  }
}

/** A line for a named backdrop that has none, as when the page listens for it further up. */
function backdropItem() {
  if (!page.backdrop || controlAround(page.backdrop.element) || !idOf(page.backdrop.element, false)) return [];
  const {element, frame, touch} = page.backdrop;
  const box = placed(dom.getBoundingClientRect(element), frame);
  return [Object.assign(addItem('button', element, box, {frame, view: frame.fixedView}), {touch})];
}

/** Finds where to touch the item, or why that cannot be done now. `centred`: a driver's click would hit. */
function locate(item) {
  const aim = aimOf(item);
  const shown = [aim, item.box].map(box => overlap(box, item.view.shown)).find(box => !isEmpty(box));
  const sliver = shown && isControl(item.role) && shown.bottom - shown.top < Math.min(8, (aim.bottom - aim.top) / 2);
  item.touch = centreOf(shown || aim);
  if (!shown || sliver) {
    item.centred = true;
    const layer = isBehindModal(item) ? page.modal.element : layerOver(item);
    return layer ? cover(item, layer) : item.states.push('offscreen');
  }
  const free = bestPoint(item, shown);
  const obstacle = free && free.middle ? null : obstacleAt(item, item.touch);
  // A control that only peeps out from under a bar is scrolled clear rather than touched at its edge.
  const clears = obstacle && scrollingClears(obstacle, item.touch);
  if (free && !(clears && free.rival && !isContainer(item))) {
    const [x, y] = centreOf(aim);
    item.rival = free.rival;
    item.unsure = free.unsure;
    item.centred = free.middle && Math.hypot(x - free.point[0], y - free.point[1]) < 2
      && (!isControl(item.role) || isWithin(elementAt(item.frame, [x, y]), item.target));
    item.touch = free.point;
    return;
  }
  const {hit} = obstacle;
  if (isWithin(hit, item.target) || (!isControl(item.role) && !hides(hit, item.target))) {
    // It shows, but a touch would go to what is inside it or to a clear layer over it.
    item.rival = controlAround(hit);
  } else if (isWithin(item.target, hit) && styleOf(item.target).pointerEvents === 'none') {
    item.states.push('disabled');
  } else if (clears) {
    item.states.push('offscreen');
  } else {
    cover(item, hit);
    if (!page.backdrop) noteBackdrop(hit, item);
  }
}

const controlAround = node => (node ? controls.get(node) || controlAround(parentOf(node)) : undefined);

/** Where to touch each text of a label that has several; without a point where none is sure. */
function partsOf(item) {
  if (!item.parts || !item.label.includes(' · ') || item.coveredBy || item.states.includes('offscreen')) return undefined;
  return item.parts.slice(0, 20).map(({text, node}) => {
    item.frame.range.selectNodeContents(node);
    const [rect] = item.frame.range.getClientRects();
    const shown = rect ? overlap(placed(rect, item.frame), item.view.shown) : NOWHERE;
    const free = !isEmpty(shown) && freePointIn(item, shown);
    if (free && free.unsure) item.unsure = true;
    return {text: tidy(text), touch: free && !free.rival ? free.point.map(Math.floor) : undefined};
  });
}

/** The listed item to name as what covers this one, and a few words for the cover. */
function coverOf(item, listed) {
  let layer = item.coveredBy;
  while (parentOf(layer) && !isWithin(item.target, parentOf(layer))) layer = parentOf(layer);
  if (!page.covers.has(layer)) {
    const shows = listed.filter(it => !it.states.includes('covered') && !it.states.includes('offscreen'));
    const on = shows.filter(it => isWithin(it.element, layer));
    const dialog = (on.length ? on : shows).filter(it => it.role === 'dialog').pop();
    const named = (dialog && dialog.label ? dialog : on.find(it => it.label)) || dialog || on[0];
    const {width, height} = dom.getBoundingClientRect(layer);
    const kind = dialog ? 'dialog' : width > 0.9 * innerWidth && height < 0.2 * innerHeight ? 'bar' : 'overlay';
    page.covers.set(layer, {item: named && named.number, kind});
  }
  return page.covers.get(layer);
}

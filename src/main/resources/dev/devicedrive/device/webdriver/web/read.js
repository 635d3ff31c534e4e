// Reads the page into one JSON string. It only looks: it changes nothing and leaves nothing behind.
// arguments[0]: whether a page that is not http or https must be left unread.

/** Points of a box to try, the middle first. */
function pointsIn(box) {
  const at = (x, y) => [box.left + (box.right - box.left) * x, box.top + (box.bottom - box.top) * y];
  return [at(0.5, 0.5), at(0.15, 0.5), at(0.85, 0.5), at(0.5, 0.15), at(0.5, 0.85)];
}

const controls = new Set();

/** Whether a touch on `hit` operates the item, and not another control inside it. */
function reachesItem(item, hit) {
  if (!isControl(item.role)) return isWithin(hit, item.target) || isWithin(item.target, hit);
  for (let node = hit; node; node = parentOf(node)) {
    if (node === item.target || node === item.element || (item.labels || []).includes(node)) return true;
    if (controls.has(node)) return false;
  }
  return false;
}

/** What a touch at this point would hit instead of the item; null if nothing is in the way. */
function obstacleAt(item, point) {
  const hit = elementAt(item.frame, point);
  if (hit && !reachesItem(item, hit)) return {hit, frame: item.frame, view: item.view};
  return item.frame.host ? obstacleAt(item.frame.host, point) : null;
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

/**
 * Whether the obstacle is a fixed or sticky bar, and scrolling could move the point out from under
 * it.
 */
function scrollingClears({hit, frame, view}, [, y]) {
  let bar = hit;
  while (bar && !/^(fixed|sticky)$/.test(styleOf(bar).position)) bar = parentOf(bar);
  if (!bar || !view.scroller) return false;
  const box = placed(bar.getBoundingClientRect(), frame);
  const [, middle] = centreOf(view.shown);
  const {scrollTop, scrollHeight, clientHeight} = view.scroller;
  if (box.bottom < middle) return scrollTop > box.bottom - y;
  return box.top > middle && scrollHeight - clientHeight - scrollTop > y - box.top;
}

/** The box to aim at: the middle of a link that wraps may lie outside it. */
function aimOf(item) {
  if (item.role === 'text') return item.spot || item.box;
  const rects = item.role === 'link' ? Array.from(item.target.getClientRects()) : [];
  const first = rects.length > 1 && rects.find(rect => rect.width && rect.height);
  return first ? placed(first, item.frame) : item.box;
}

function isBehindModal(item) {
  for (let it = item; it; it = it.parent) if (it === page.modal) return false;
  return page.modal !== null;
}

/** Finds where to touch the item, or why that cannot be done now. `centred`: a driver's click would hit. */
function locate(item) {
  const aim = aimOf(item);
  const shown = [aim, item.box].map(box => overlap(box, item.view.shown)).find(box => !isEmpty(box));
  const sliver = shown && isControl(item.role) && shown.bottom - shown.top < Math.min(8, (aim.bottom - aim.top) / 2);
  item.touch = centreOf(shown || aim);
  if (!shown || sliver) {
    item.centred = true;
    return item.states.push(isBehindModal(item) ? 'covered' : 'offscreen');
  }
  const points = pointsIn(shown);
  const free = points.find(point => !obstacleAt(item, point));
  if (free) {
    item.touch = free;
    item.centred = free === points[0] && holds(shown, centreOf(aim))
      && (!isControl(item.role) || isWithin(elementAt(item.frame, centreOf(aim)), item.target));
    return;
  }
  const obstacle = obstacleAt(item, item.touch);
  if (isWithin(obstacle.hit, item.target)) return;
  if (!isControl(item.role) && !hides(obstacle.hit, item.target)) return;
  if (isWithin(item.target, obstacle.hit) && styleOf(item.target).pointerEvents === 'none') {
    return item.states.push('disabled');
  }
  item.states.push(scrollingClears(obstacle, item.touch) ? 'offscreen' : 'covered');
}

/** Whether the item says anything that the items inside it do not. */
function isWorthListing(item) {
  if (item.role === 'text') return Boolean(item.label) && (item.hasWords || !item.holdsControls);
  const wrapper = item.holdsControls && !item.hasWords && !item.named;
  if (item.role === 'heading') return Boolean(item.label) && !wrapper;
  return !(item.guessed && wrapper);
}

/** Whether the item is text that only repeats the name of the control or container beside it. */
function repeats(item, other) {
  return item.role === 'text' && other !== undefined && other.label === item.label
    && (item.parent === other || /^(textfield|password|select|checkbox|radio|switch|slider|image)$/.test(other.role));
}

function opensTab(element) {
  const source = element.form && /^(submit|image)$/.test(element.type) ? element.form : element;
  return attribute(source, 'target') === '_blank';
}

const isBoxless = item => isEmpty(item.target.getBoundingClientRect());

function describe(item, number) {
  const {element, role, box} = item;
  let parent = item.parent;
  while (parent && parent.number === undefined) parent = parent.parent;
  item.number = number;
  locate(item);
  const control = isControl(role);
  // Text among other elements has no element of its own for a selector to find.
  const addressable = role !== 'text' || element.firstElementChild === null;
  return {
    role,
    label: item.label,
    id: addressable && (role !== 'text' || element.id) ? idOf(element, Boolean(item.label)) : undefined,
    value: control ? (valueOf(element, role) || item.value || '').slice(0, 10 * TEXT_LIMIT) : undefined,
    states: control ? item.states.concat(statesOf(element, role)) : item.states,
    box: [box.left, box.top, box.right - box.left, box.bottom - box.top].map(Math.round),
    touch: item.touch.map(Math.floor),
    parent: parent ? parent.number : -1,
    place: placeOf(element),
    target: item.target === element ? undefined : placeOf(item.target),
    clickable: (addressable && item.centred && !page.panned && !isBoxless(item)) || undefined,
    shared: !addressable || undefined,
    opensTab: (control && opensTab(element)) || undefined,
  };
}

function readPage(httpOnly) {
  const visual = window.visualViewport || {width: innerWidth, height: innerHeight, offsetLeft: 0, offsetTop: 0};
  const result = {url: location.href, viewport: [visual.width, visual.height].map(Math.round)};
  if (location.protocol === 'chrome-error:') {
    const [attempt] = performance.getEntriesByType('navigation');
    const code = document.querySelector('.error-code');
    return {...result, failed: attempt ? attempt.name : '', reason: code ? tidy(code.textContent) : ''};
  }
  if (httpOnly && !/^(https?:|about:blank)/.test(location.href)) return result;

  const port = boxOf(0, 0, visual.width, visual.height);
  // Client rectangles start at the layout viewport in Chrome, and at the visual one in Safari.
  const shift = navigator.vendor.startsWith('Apple') ? 0 : 1;
  const frame = {doc: document, x: -visual.offsetLeft * shift, y: -visual.offsetTop * shift, range: document.createRange()};
  // chromedriver aims its click as if a zoomed page were not panned, and so would hit something else.
  page.panned = Math.abs(frame.x) >= 1 || Math.abs(frame.y) >= 1;
  if (document.documentElement) walkDocument(document, frame, port, port, {parent: null, depth: 0});
  for (const item of items) if (item.role === 'text') item.label = tidy(item.text);
  const candidates = items.filter(isWorthListing);
  const listed = candidates.filter((item, i) => !repeats(item, candidates[i - 1]) && !repeats(item, candidates[i + 1]));
  for (const item of listed) if (isControl(item.role)) controls.add(item.element);
  return {
    ...result,
    title: tidy(String(document.title)),
    busy: page.busy || document.readyState !== 'complete',
    hidden: document.visibilityState === 'hidden',
    cut: page.cut,
    items: listed.map(describe),
    places,
  };
}

// Some old libraries give arrays a toJSON that would turn them into strings.
const asIs = Array.prototype.toJSON ? function (key) { return this[key]; } : undefined;
return JSON.stringify(readPage(arguments[0]), asIs);

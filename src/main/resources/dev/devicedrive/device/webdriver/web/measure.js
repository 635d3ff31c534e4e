// Scrolls there and back, one move a frame, and answers with the times between frames.
// arguments: a point of what is to scroll, or [] for the main scroller; the callback.
// It adds no node, listener or global, and ends with the scroller where it was.

const [point, answer] = arguments;
const IDLE_FRAMES = 7;
const SCROLL_MS = 1500;
const GIVE_UP_MS = 15000;

function choose() {
  const page = {doc: document, x: 0, y: 0};
  const visual = window.visualViewport || {offsetLeft: 0, offsetTop: 0};
  const points = point.length
    ? [[point[0] + visual.offsetLeft, point[1] + visual.offsetTop]]
    : [0.5, 0.3, 0.7, 0.1, 0.9].map(y => [innerWidth / 2, innerHeight * y]);
  const hits = points.map(it => elementAt(page, it)).filter(Boolean);
  const along = vertical => hits.map(hit => scrollerFrom(hit, vertical)).filter(Boolean);
  const [[down], [across]] = [along(true), along(false)];
  if (across && (!down || (point.length && across !== down && isWithin(across, down)))) return [across, false];
  const root = rootOf(document);
  const minor = !point.length && down && down.clientHeight < innerHeight / 2 && scrolls(root, true);
  return [minor ? root : down, true];
}

const [scroller, vertical] = choose();
if (!scroller) return answer({still: true});

const position = () => (vertical ? scroller.scrollTop : scroller.scrollLeft);
const moveTo = to => scroller.scrollTo({[vertical ? 'top' : 'left']: to, behavior: 'instant'});
const extent = vertical ? scroller.clientHeight : scroller.clientWidth;
const room = (vertical ? scroller.scrollHeight : scroller.scrollWidth) - extent;
const home = position();
// Right-to-left and reversed content scrolls from zero to below it.
const style = styleOf(scroller);
const backward = home < 0 || (vertical ? style.flexDirection === 'column-reverse' : style.direction === 'rtl');
const [least, most] = backward ? [-room, 0] : [0, room];
const reach = most - home >= home - least ? Math.min(most - home, 2 * extent) : -Math.min(home - least, 2 * extent);

const idle = [];
const frames = [];
let last, began, request;
let moved = false;

function finish() {
  cancelAnimationFrame(request);
  clearTimeout(timer);
  moveTo(home);
  answer(frames.length && !moved ? {still: true} : {idle, frames});
}

function onFrame(now) {
  if (last !== undefined) (began === undefined ? idle : frames).push(now - last);
  last = now;
  if (began === undefined && idle.length >= IDLE_FRAMES) began = now;
  if (began !== undefined) {
    const share = (now - began) / SCROLL_MS;
    if (share >= 1) return finish();
    moveTo(home + reach * Math.max(0.02, 1 - Math.abs(2 * share - 1)));
    moved = moved || position() !== home || Math.abs(reach) < 50;
  }
  request = requestAnimationFrame(onFrame);
}

const timer = setTimeout(finish, GIVE_UP_MS);
request = requestAnimationFrame(onFrame);

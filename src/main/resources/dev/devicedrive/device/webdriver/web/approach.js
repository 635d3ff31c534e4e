// Brings arguments[0] to the middle of the view, through every scroller and frame around it, or to
// another height if something lies over the middle.
// arguments[1], for text: how far down the view it is now, since its block may be far taller.

const [element, textY] = arguments;
const box = () => dom.getBoundingClientRect(element);
const scroller = scrollerFrom(parentOf(element) || element, true);
if (box().height > innerHeight && textY !== null && window === top) {
  const offset = textY - box().top;
  element.scrollIntoView({block: 'start', inline: 'nearest', behavior: 'instant'});
  const own = scrollerFrom(element, true);
  if (own) own.scrollBy({top: box().top + offset - innerHeight / 2, behavior: 'instant'});
  return;
}
const centre = () => element.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
function isClear() {
  const hit = elementAt({doc: document, x: 0, y: 0}, centreOf(box()));
  return Boolean(hit) && (isWithin(hit, element) || isWithin(element, hit));
}
centre();
if (!scroller || isClear()) return;
for (const share of [0.3, 0.7, 0.2, 0.8, 0.12, 0.88, 0.04, 0.96]) {
  scroller.scrollBy({top: centreOf(box())[1] - share * innerHeight, behavior: 'instant'});
  if (isClear()) return;
}
centre();

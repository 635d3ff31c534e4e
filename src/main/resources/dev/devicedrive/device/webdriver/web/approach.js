// Brings arguments[0] to the middle of the view, through every scroller and frame around it.
// arguments[1], for text: how far down the view it is now, since its block may be far taller.

const [element, textY] = arguments;
const tall = element.getBoundingClientRect().height > innerHeight;
if (tall && textY !== null && window === top) {
  const offset = textY - element.getBoundingClientRect().top;
  element.scrollIntoView({block: 'start', inline: 'nearest', behavior: 'instant'});
  const scroller = scrollerFrom(element, true);
  const missing = element.getBoundingClientRect().top + offset - innerHeight / 2;
  if (scroller) scroller.scrollBy({top: missing, behavior: 'instant'});
} else {
  element.scrollIntoView({block: 'center', inline: 'center', behavior: 'instant'});
}

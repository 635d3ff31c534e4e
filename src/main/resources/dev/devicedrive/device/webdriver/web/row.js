// Finds the row at the point arguments[0], arguments[1]. Gives the leftmost and the rightmost x at
// which a finger lands on it, and its width. arguments[2] is the share to leave out at each end.

const [startX, y, margin] = arguments;
const POINTS_TRIED = 20;
const TALLEST_ROW = 160;
const LOWEST_CARD = 60;
const CLEARANCE = 20;

const {hit, frame} = under([startX, y]);
if (!hit) return null;
const rectOf = element => element.getBoundingClientRect();

/** Whether a sideways move that starts on the element is its own, and not its row's. */
const takesSwipes = element => element.matches('input[type=range], [role=slider], [role=switch]')
  || !/auto|manipulation|pan-x/.test(styleOf(element).touchAction);

/** Whether the element is one of several cards that stand side by side. */
function hasCardBeside(element) {
  const box = rectOf(element);
  return box.height >= LOWEST_CARD && [element.previousElementSibling, element.nextElementSibling].some(
    other => other && other.localName === element.localName
      && Math.abs(rectOf(other).top - box.top) < 2 && Math.abs(rectOf(other).width - box.width) < 2);
}

function isWholeRow(element, parent) {
  const box = rectOf(element);
  if (styleOf(element).display === 'inline') return false;
  if (takesSwipes(element) || box.width >= shownPart.width * 0.8) return true;
  const around = rectOf(parent);
  return around.width > box.width + 2
    && (hasCardBeside(element) || around.height > Math.max(TALLEST_ROW, box.height * 1.5));
}

const boxes = outward(hit).filter(it => styleOf(it).display !== 'contents');
const row = boxes.find((it, i) => i === boxes.length - 1 || isWholeRow(it, boxes[i + 1]));
const box = placed(rectOf(row), frame);
const left = Math.max(0, box.left);
const width = Math.min(shownPart.width, box.right) - left;

function isFree(x) {
  const path = outward(under([x, y]).hit);
  return path.includes(row) && !path.slice(0, path.indexOf(row)).some(takesSwipes);
}

/** Chrome moves a touch onto a control that is close to it. */
const isClear = x => [x - CLEARANCE, x, x + CLEARANCE].every(
  near => near <= left || near >= left + width || isFree(near));

const free = Array.from(
  {length: POINTS_TRIED + 1},
  (_, i) => Math.round(left + width * (margin + (1 - 2 * margin) * i / POINTS_TRIED)),
).filter(isClear);
return [Math.min(startX, ...free), Math.max(startX, ...free), Math.round(width)];

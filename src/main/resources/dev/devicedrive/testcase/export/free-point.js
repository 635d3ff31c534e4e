// A point where a touch reaches arguments[0], or null. With "left" or "right" as arguments[1], where a
// swipe that way starts in its row, and how wide that row is.
let element = arguments[0];
const way = arguments[1];
const line = element.getBoundingClientRect();
while (way && element.offsetWidth < innerWidth / 4 && element.parentElement) element = element.parentElement;
const box = element.getBoundingClientRect();
const left = Math.max(0, box.left);
const width = Math.min(innerWidth, box.right) - left;
const untouchable = getComputedStyle(element).pointerEvents === 'none';
for (const down of [0.5, 0.2, 0.8]) {
  for (const across of { left: [0.92, 0.75, 0.55], right: [0.08, 0.25, 0.45] }[way] ?? [0.5, 0.2, 0.8]) {
    const [x, y] = [left + width * across, line.top + line.height * down];
    const top = document.elementFromPoint(x, y);
    const dragged = way && top?.closest('input, [role=slider], [role=switch]');
    if (!top || (dragged && !dragged.contains(arguments[0]))) continue;
    const reached = element.contains(top) || top.closest('label')?.control === element;
    if (reached || (untouchable && top.contains(element))) return [x, y, width].map(Math.round);
  }
}
return null;

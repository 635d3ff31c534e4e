// Recognises controls that have no role, and works out how a chooser is operated.

/** Chrome's DevTools offer this function. No page can see listeners by itself. */
const SEES_LISTENERS = typeof getEventListeners === 'function';
const IS_CHROMIUM = navigator.vendor === 'Google Inc.';

/** Whether Chrome acts on listeners that cannot be seen here. DevTools show only the top document's. */
const hidesListeners = frame => IS_CHROMIUM && (!SEES_LISTENERS || Boolean(frame.host));

const PRESSES = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'touchstart', 'touchend'];
const BUTTON_CLASS = /(^|[-_])(button|btn)$/;

/** Whether the element itself listens for a tap. A framework's root listens for everything. */
function listensForTaps(element, box) {
  if (typeof element.onclick === 'function') return true;
  const types = SEES_LISTENERS ? Object.keys(getEventListeners(element)) : [];
  if (types.length > 12) return false;
  return types.includes('click') || (isIconSized(box) && types.some(type => PRESSES.includes(type)));
}

const takesText = element => isNativeField(element) && /^(textfield|password)$/.test(roleOf(element))
  && dom.getClientRects(element).length > 0;

/**
 * Whether an element without a control's role acts as one. `around` is the control that it lies
 * in, and `screen` the box of the window.
 */
function looksClickable(element, style, box, inheritedCursor, around, screen) {
  const tag = element.localName;
  if (/^(html|body|label|slot)$/.test(tag)) return false;
  const share = (box.bottom - box.top) / (screen.bottom - screen.top);
  const leaf = () => !elementsIn(element).length;
  const focusable = () => dom.hasAttribute(element, 'tabindex') && element.tabIndex >= 0;
  if (around) {
    // The parts of a switch or a slider listen on its behalf.
    if (/^(switch|checkbox|radio|slider)$/.test(around.role)) return false;
    const namedIcon = around.guessed && isIconSized(box) && (attribute(element, 'title') || attribute(element, 'aria-label'));
    return Boolean(namedIcon) || listensForTaps(element, box);
  }
  if ((style.cursor === 'pointer' && inheritedCursor !== 'pointer') || typeof element.onclick === 'function') {
    return share <= 0.7 || !dom.firstElementChild(element);
  }
  // These signs are weaker: a container often listens on behalf of what is inside it.
  const signs = listensForTaps(element, box) || (tag === 'a' && dom.matches(element, '[class], [title]'))
    || (isIconSized(box) && (focusable() || (leaf() && classesOf(element).some(name => BUTTON_CLASS.test(name)))));
  return signs && !/^(ul|ol|dl|table|tbody|form|nav|main|canvas|video)$/.test(tag) && (tag !== 'svg' || isIconSized(box))
    && (share <= 0.25 || leaf())
    && !firstInside(element, takesText);
}

/** The texts of a list that the page hides in the control or right after it, as a drop-down does. */
function hiddenOptionsOf(element) {
  const isList = it => {
    const rows = elementsIn(it);
    return rows.length > 1 && rows.every(row => row.localName === rows[0].localName
      && /^(li|div|a|span|label)$/.test(row.localName) && !dom.querySelector(row, 'button, input[type=submit]'));
  };
  const isHidden = it => styleOf(it).display === 'none' || styleOf(it).visibility === 'hidden';
  const list = [dom.nextElementSibling(element), ...elementsIn(element)]
    .filter(it => it && isHidden(it) && !dom.matches(it, 'dialog, [role$=dialog]'))
    .map(it => (elementsIn(it).length === 1 ? elementsIn(it)[0] : it))
    .find(isList);
  return list && elementsIn(list).map(row => tidy(dom.textContent(row)).slice(0, 100));
}

/** Whether a style draws a small arrow that points down, from one border or from two that meet. */
function drawsDownArrow(style) {
  if (style.content === 'none' || !(parseFloat(style.width) <= 16)) return false;
  const sides = [['Top', 0, -1], ['Right', 1, 0], ['Bottom', 0, 1], ['Left', -1, 0]].filter(([side]) =>
    parseFloat(style[`border${side}Width`]) > 0 && style[`border${side}Color`] !== 'rgba(0, 0, 0, 0)');
  if (sides.length === 1 ? parseFloat(style.borderLeftWidth) === 0 : sides.length !== 2) return false;
  // One border makes a triangle that points away from its side; two point to their corner.
  const [x, y] = [1, 2].map(axis => sides.reduce((sum, side) => sum + side[axis], 0) * (sides.length === 1 ? -1 : 1));
  const {a, b, c, d} = new DOMMatrix(style.transform);
  return b * x + d * y > 3 * Math.abs(a * x + c * y);
}

/** Whether the control has the arrow that marks a drop-down: a character, an icon or a drawing. */
function hasDownArrow({element, label, hasWords}) {
  const isArrow = it => /(caret|chevron|angle)[-_]down|drop[-_]down$/.test(iconName(it) || iconClass(it) || '')
    || ['::before', '::after'].some(pseudo => drawsDownArrow(styleOf(it, pseudo)));
  const children = elementsIn(element);
  return hasWords && (/[▾▼⌄⏷]$/.test(label) || [element, ...children, ...children.flatMap(elementsIn)].slice(0, 6).some(isArrow));
}

/** Whether a tap on the item only shows options, so that `select` may try it. */
function opensOptions(item) {
  const {role, element, own} = item;
  const says = it => /^(true|menu|listbox|tree|grid)$/.test(attribute(it, 'aria-haspopup'))
    || (dom.hasAttribute(it, 'aria-expanded') && attribute(it, 'aria-haspopup') !== 'dialog');
  if (!isPlain(item)) return role === 'select' || role === 'textfield';
  return element.localName === 'summary' || own.some(says) || hasDownArrow(item);
}

/**
 * The rows of a picker wheel, or nothing. A wheel shows a few of many like rows and holds one in
 * its middle, by snapping as it scrolls or by moving them all with a transform.
 */
function wheelOf(element, style) {
  if (style.overflowY === 'visible' || element.clientHeight > 420) return undefined;
  const scrolls = userScrolls(style.overflowY);
  if (scrolls && !/^(y|block|both)/.test(style.scrollSnapType)) return undefined;
  let children = elementsIn(element);
  const moved = children.length === 1 && styleOf(children[0]).transform !== 'none';
  if (!scrolls && !moved) return undefined;
  if (children.length === 1) children = elementsIn(children[0]);
  const rows = children.filter(row => /\S/.test(dom.textContent(row)));
  if (rows.length < 2 || (scrolls && !styleOf(rows[0]).scrollSnapAlign.startsWith('center'))) return undefined;
  const height = rows[0].offsetHeight;
  const like = row => Math.abs(row.offsetHeight - height) <= 1 && !dom.querySelector(row, 'a, input');
  if (!(height > 0 && height <= 64 && height * 2 < element.clientHeight) || !rows.every(like)) return undefined;
  const middleOf = it => centreOf(dom.getBoundingClientRect(it))[1];
  const gaps = rows.map(row => Math.abs(middleOf(row) - middleOf(element)));
  const index = gaps.indexOf(Math.min(...gaps));
  // A plain list can be moved by a transform too, but it does not mark the row in its middle.
  const marks = row => attribute(row, 'class') + attribute(row, 'aria-selected');
  const marked = index === 0 || marks(rows[index]) !== marks(rows[index - 1]);
  if (!scrolls && !(marked && gaps[index] <= 3)) return undefined;
  const options = rows.map(row => tidy(wordsOf(row)));
  // The page may not have taken the row in the middle.
  const taken = options[rows.findIndex(row => attribute(row, 'aria-selected') === 'true')];
  return {kind: 'wheel', options, index, value: taken || options[index], rowHeight: height, scrolls};
}

/** A slider's range, and the points of its track where the least and the greatest value lie. */
function trackOf({element, target, frame}) {
  const native = element.localName === 'input';
  const number = (name, aria, otherwise) => {
    const value = parseFloat(native ? element[name] : attribute(element, aria));
    return Number.isFinite(value) ? value : otherwise;
  };
  const upright = attribute(element, 'aria-orientation') === 'vertical';
  const length = it => dom.getBoundingClientRect(it)[upright ? 'height' : 'width'];
  // The role is mostly on the thumb, which may hang on the filled part of the track.
  const isFill = it => it.style && /%/.test(it.style[upright ? 'height' : 'width']) && styleOf(it).position === 'absolute';
  let track = target;
  while (parentOf(track) && (length(track) <= ICON_SIZE || isFill(track))) track = parentOf(track);
  const box = placed(dom.getBoundingClientRect(track), frame);
  const [x, y] = centreOf(placed(dom.getBoundingClientRect(target), frame));
  const ends = upright ? [[x, box.bottom], [x, box.top]] : [[box.left, y], [box.right, y]];
  if (!upright && styleOf(track).direction === 'rtl') ends.reverse();
  const spins = attribute(element, 'role') === 'spinbutton';
  return {
    kind: 'track',
    min: number('min', 'aria-valuemin', 0),
    max: number('max', 'aria-valuemax', spins ? 1e9 : 100),
    value: number('value', 'aria-valuenow', undefined),
    step: native && element.step !== 'any' ? number('step', '', 1) : 0,
    ends: spins ? undefined : ends.map(end => end.map(Math.round)),
    onThumb: track !== target,
  };
}

/** How `select` operates the item; nothing for one that it must leave alone. */
function chooserOf(item) {
  if (item.wheel) return item.wheel;
  if (item.role === 'slider') return trackOf(item);
  if (dom.matches(item.element, 'input[type=number], input[role=spinbutton]')) return {kind: 'number'};
  if (opensOptions(item)) return {kind: 'opener'};
  const options = isPlain(item) && hiddenOptionsOf(item.element);
  return options ? {kind: 'opener', options} : undefined;
}

// Walks the rendered tree once, in reading order, and gathers what is worth a line.
//
// A context is what an element inherits: its `frame`; the `view` that it lies in, and the one it
// would lie in if positioned (`absoluteView`); the listed `parent`; the `block` that holds its
// text; the `sink`, a control or heading that takes that text as its label; and the `cursor`.

const ITEM_LIMIT = 20000;
const DEPTH_LIMIT = 400;
const WORD = /[\p{L}\p{N}]/u;

const items = [];
const page = {busy: false, cut: false, panned: false, modal: null};

/** The line of text being gathered. Inline markup and links continue it; a block ends it. */
let line = null;

function addItem(role, element, box, context) {
  const {frame, view, parent} = context;
  const item = {role, element, box, frame, view, parent, target: element, label: '', text: '', states: []};
  items.push(item);
  return item;
}

const inReach = (box, view) => !isEmpty(overlap(box, view.reach));

function walkDocument(doc, frame, port, outer, inherited) {
  const view = viewOfDocument(doc, frame, port, outer);
  frame.fixedView = {shown: view.shown, reach: frame.host ? port : union(port, layoutPort(frame))};
  const root = doc.documentElement;
  if (root) walk(root, {...inherited, frame, view, absoluteView: view, block: root, sink: null});
  line = null;
}

/** What fixed elements are laid out in, of which a zoomed page shows only a part. */
const layoutPort = frame => boxOf(frame.x, frame.y, innerWidth, innerHeight);

function walkChildren(element, context) {
  for (const child of childrenOf(element)) {
    if (child.nodeType === 3) addText(child, context);
    else if (child.nodeType === 1) walk(child, context);
  }
}

function addText(node, context) {
  if (context.muted || context.invisible) return;
  if (context.sink && node.parentElement && isIconName(node.parentElement)) {
    context.sink.iconLabel = context.sink.iconLabel || node.data;
  } else if (context.sink) {
    context.sink.text += node.data;
    context.sink.hasWords = context.sink.hasWords || WORD.test(node.data);
  } else if (/\S/.test(node.data)) {
    context.frame.range.selectNodeContents(node);
    const rects = Array.from(context.frame.range.getClientRects(), rect => placed(rect, context.frame));
    const seen = rects.filter(box => inReach(box, context.view));
    if (!seen.length) return;
    extendLine(node.data, seen.reduce(union), context);
    line.spot = line.spot || seen[0];
    line.hasWords = line.hasWords || WORD.test(node.data);
  } else if (line) {
    line.text += ' ';
  }
}

function extendLine(text, box, context) {
  line = line || addItem('text', context.block, box, context);
  line.text += text;
  line.box = union(line.box, box);
}

/** Marks the edge of a block, or with `gap` a lesser one, in whatever is gathering text. */
function breakText(context, gap) {
  if (context.sink) context.sink.text += gap === undefined ? SEPARATOR : gap;
  else if (gap === undefined) line = null;
  else if (line) line.text += gap;
}

function gapAround(element, style) {
  if (element.localName === 'br') return ' ';
  if (style.display === 'table-cell') return SEPARATOR;
  if (style.display === 'inline' || style.display === 'contents') return '';
  return style.display.startsWith('inline') ? ' ' : undefined;
}

function viewFor(element, style, context) {
  if (style.position === 'fixed' && !element.offsetParent) return context.frame.fixedView;
  return /^(absolute|fixed)$/.test(style.position) ? context.absoluteView : context.view;
}

/** Transparent, unless it lies further down the page and may fade in when scrolled to. */
function isFadedOut(style, box, view) {
  return style.opacity === '0' && (/^(absolute|fixed)$/.test(style.position) || box.top < view.shown.bottom);
}

/** The element's box. A control that has none, as around floats, takes that of its content. */
function boxAround(element, style, frame) {
  const box = placed(element.getBoundingClientRect(), frame);
  if (!isEmpty(box) || style.overflow !== 'visible' || !isControl(roleOf(element))) return box;
  frame.range.selectNodeContents(element);
  return placed(frame.range.getBoundingClientRect(), frame);
}

/** An icon font's name for its glyph, which labels a control only where nothing else does. */
const isIconName = element => attribute(element, 'aria-hidden') === 'true'
  && !element.firstElementChild && /^[a-z_]+$/.test(element.textContent);

function walk(element, outer) {
  if (NEVER_SHOWN.has(element.localName)) return;
  if (items.length >= ITEM_LIMIT || outer.depth > DEPTH_LIMIT) {
    page.cut = true;
    return;
  }
  const style = styleOf(element);
  if (isNativeField(element)) return addField(element, style, outer);
  if (style.display === 'none') return;
  const box = boxAround(element, style, outer.frame);
  const view = viewFor(element, style, outer);
  if (isFadedOut(style, box, view)) return;

  const gap = gapAround(element, style);
  const at = {...outer, view, invisible: style.visibility !== 'visible'};
  const inside = {...at, view: viewInside(element, style, box, view), cursor: style.cursor, depth: outer.depth + 1};
  if (style.position !== 'static' || style.transform !== 'none') inside.absoluteView = inside.view;
  if (gap === undefined) inside.block = element;
  if (element.localName === 'label' && !outer.sink && labelsAField(element)) inside.muted = true;

  const present = !at.invisible && inReach(box, view) && !isTiny(box);
  if (present && !isEmpty(overlap(box, view.shown)) && isLoadingIndicator(element, style)) page.busy = true;
  let role = present ? roleOf(element) : undefined;
  const guessed = present && !isControl(role) && !/^(dialog|webview)$/.test(role)
    && !(outer.sink && isControl(outer.sink.role)) && !inside.muted
    && looksClickable(element, style, outer.cursor) && !isBackdrop(element, box, outer);
  if (guessed) role = 'button';
  if (!role && present && inside.view.scroller === element && view.scroller !== element && !outer.sink) role = 'list';

  breakText(outer, gap);
  if (role === 'image') addImage(element, box, at, inside);
  else if (role === 'webview') addFrame(element, style, box, at);
  else if (role === 'list' || role === 'dialog') addContainer(role, element, box, at, inside);
  else if (role) addLabelled(role, element, style, box, at, inside).guessed = guessed;
  else if (style.contentVisibility !== 'hidden') walkChildren(element, inside);
  breakText(outer, gap);
}

/** A wrapper that only listens for taps on much of the page, and is no button itself. */
function isBackdrop(element, box, context) {
  const {shown} = context.frame.fixedView;
  return element.firstElementChild !== null && box.bottom - box.top > (shown.bottom - shown.top) * 0.7;
}

/** Whether the label's words will be listed as the name of its field. */
function labelsAField(label) {
  const field = label.control;
  if (!field || !isNativeField(field) || ariaName(field)) return false;
  return canHideBehindLabel(field) || field.getClientRects().length > 0;
}

const canHideBehindLabel = field => /^(checkbox|radio|file)$/.test(field.type);

/** A native field. One that is hidden behind a styled label is operated through that label. */
function addField(field, style, outer) {
  const view = viewFor(field, style, outer);
  const boxIn = element => placed(element.getBoundingClientRect(), outer.frame);
  const usable = (element, itsView) => styleOf(element).visibility === 'visible'
    && inReach(boxIn(element), itsView) && !isTiny(boxIn(element));
  const labels = labelsOf(field);
  const label = canHideBehindLabel(field) ? labels.find(it => usable(it, outer.view)) : undefined;
  const disguised = style.opacity === '0' || style.pointerEvents === 'none' || style.clip !== 'auto';
  const target = usable(field, view) && !(label && disguised) ? field : label;
  if (!target) return;
  if (!outer.sink) line = null;
  const role = roleOf(field);
  const item = addItem(role, field, boxIn(target), {...outer, view: target === field ? view : outer.view});
  item.target = target;
  item.labels = labels;
  item.label = ariaName(field) || tidy(labels.map(wordsOf).join(' ')) || fallbackName(field, role);
  if (outer.sink) outer.sink.holdsControls = true;
}

function addImage(element, box, at, inside) {
  const label = ariaName(element) || fallbackName(element, 'image');
  if (at.sink) {
    at.sink.iconLabel = at.sink.iconLabel || label;
  } else if (!at.muted && (label || /^(canvas|video)$/.test(element.localName))) {
    line = null;
    addItem('image', element, box, at).label = label;
  }
  // Charts and maps keep their links and captions inside the drawing.
  if (element.localName === 'svg' && !at.sink && element.querySelector('a, text, [role], [onclick]')) {
    walkChildren(element, inside);
  }
}

function addContainer(role, element, box, at, inside) {
  line = null;
  const item = addItem(role, element, box, at);
  item.label = ariaName(element);
  if (inside.view.scroller === element) item.states.push('scrollable');
  const modal = attribute(element, 'aria-modal') === 'true' || (element.open && isModalDialog(element));
  if (modal && !at.frame.host && !isEmpty(overlap(box, at.view.shown))) page.modal = item;
  walkChildren(element, {...inside, parent: item, sink: null, muted: false});
  line = null;
}

const isModalDialog = element => CSS.supports('selector(:modal)') && element.matches(':modal');

function addFrame(element, style, box, at) {
  line = null;
  const item = addItem('webview', element, box, at);
  item.label = ariaName(element) || tidy(attribute(element, 'title'));
  const doc = element.contentDocument;
  if (!doc) {
    item.label = tidy(`${item.label}${SEPARATOR}frame from another origin, not readable: act by x and y`);
    return;
  }
  const x = box.left + element.clientLeft + parseFloat(style.paddingLeft);
  const y = box.top + element.clientTop + parseFloat(style.paddingTop);
  const port = boxOf(x, y, doc.defaultView.innerWidth, doc.defaultView.innerHeight);
  if (doc.readyState === 'loading') page.busy = true;
  const frame = {doc, x, y, host: item, range: doc.createRange()};
  walkDocument(doc, frame, port, at.view.shown, {parent: item, depth: at.depth + 1});
}

/** A control or heading, which takes the text inside it as its label. */
function addLabelled(role, element, style, box, at, inside) {
  // A link inside a sentence is listed after it, and leaves its words in the sentence too.
  const inSentence = role === 'link' && style.display === 'inline';
  if (inSentence && !at.sink && !at.muted) extendLine('', box, at);
  const sentence = inSentence ? line : null;
  if (role === 'heading' && at.sink) {
    walkChildren(element, inside);
    return {};
  }
  const item = addItem(role, element, box, at);
  if (role !== 'textfield') walkChildren(element, {...inside, parent: item, sink: item, muted: false});
  line = sentence;
  const named = ariaName(element) || tidy(labelsOf(element).map(wordsOf).join(' '));
  const text = tidy(item.text);
  // What a control shows is kept beside a name that does not say it.
  if (named && WORD.test(text) && !named.toLowerCase().includes(text.toLowerCase())) item.value = text;
  const hint = WORD.test(text) ? '' : tidy(attribute(element, 'title')) || item.iconLabel;
  item.label = named || hint || text || fallbackName(element, role);
  item.named = Boolean(named);
  if (at.sink) at.sink.holdsControls = true;
  if (inSentence && !at.muted && (item.hasWords || !at.sink)) {
    (at.sink || line).text += item.text;
    (at.sink || line).holdsControls = true;
  }
  return item;
}

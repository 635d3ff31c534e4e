// Walks the rendered tree once, in reading order, and gathers what is worth a line.
//
// A context is what an element inherits: its `frame`; the `view` that it lies in, and the one it
// would lie in if positioned (`absoluteView`); the listed `parent`; the `block` that holds its
// text; the `sink`, a control or heading that takes that text as its label; and the `cursor`.

const ITEM_LIMIT = 20000;
const DEPTH_LIMIT = 400;
const WORD = /[\p{L}\p{N}]/u;

const items = [];
/** The elements that have an id or a test id, listed or not. */
const withIds = [];
const page = {
  busy: false, cut: false, panned: false, modal: null, backdrop: undefined, covers: new Map(), scrolled: [], wheels: 0, mayListen: [],
};

/** The line of text being gathered. Inline markup and links continue it; a block ends it. */
let line = null;

function addItem(role, element, box, context) {
  const {frame, view, parent} = context;
  const item = {role, element, box, frame, view, parent, target: element, own: [element], label: '', text: '', states: []};
  items.push(item);
  return item;
}

const inReach = (box, view) => !isEmpty(overlap(box, view.reach));

function walkDocument(doc, frame, port, outer, inherited) {
  const view = viewOfDocument(doc, frame, port, outer);
  frame.fixedView = {shown: view.shown, reach: frame.host ? port : union(port, layoutPort(frame))};
  page.scrolled.push(view.scroller.scrollLeft, view.scroller.scrollTop);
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
  if (context.sink && isIconName(parentOf(node))) {
    context.sink.iconLabel = context.sink.iconLabel || node.data;
  } else if (context.sink) {
    notePart(context.sink, node);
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

/** Remembers where each text of a control's label is, so that a step can touch the one it names. */
function notePart(sink, node) {
  sink.parts = sink.parts || [];
  const last = sink.parts[sink.parts.length - 1];
  if (last && !sink.text.includes(SEPARATOR, last.start)) last.text += node.data;
  else if (/\S/.test(node.data)) sink.parts.push({text: node.data, node, start: sink.text.length});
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
  const box = placed(dom.getBoundingClientRect(element), frame);
  if (!isEmpty(box) || style.overflow !== 'visible' || !isControl(roleOf(element))) return box;
  frame.range.selectNodeContents(element);
  return placed(frame.range.getBoundingClientRect(), frame);
}

/** An icon font's name for its glyph, which labels a control only where nothing else does. */
const isIconName = element => attribute(element, 'aria-hidden') === 'true'
  && !dom.firstElementChild(element) && /^[a-z_]+$/.test(dom.textContent(element));

function walk(element, outer) {
  if (NEVER_SHOWN.has(element.localName)) return;
  if (items.length >= ITEM_LIMIT || outer.depth > DEPTH_LIMIT) {
    page.cut = true;
    return;
  }
  const style = styleOf(element);
  if (isNativeField(element)) {
    if (style.display !== 'none') noteIds(element, {});
    return addField(element, style, outer);
  }
  if (style.display === 'none') return;
  const box = boxAround(element, style, outer.frame);
  const view = viewFor(element, style, outer);
  const around = outer.sink && isControl(outer.sink.role) ? outer.sink : null;
  const faded = isFadedOut(style, box, view);
  // A drop-down may draw itself, and keep an unseen button for screen readers.
  if (around && around.guessed && (faded || isTiny(box)) && dom.matches(element, 'button[aria-haspopup]')) {
    Object.assign(around, {role: 'select', spokenAs: ariaName(element)});
  }
  if (faded) return;

  const gap = gapAround(element, style);
  const at = {...outer, view, invisible: style.visibility !== 'visible'};
  const inside = {...at, view: viewInside(element, style, box, view), cursor: style.cursor, depth: outer.depth + 1};
  if (style.position !== 'static' || style.transform !== 'none') inside.absoluteView = inside.view;
  if (gap === undefined) inside.block = element;
  if (element.localName === 'label' && labelsAField(element, outer.sink)) inside.muted = true;

  const present = !at.invisible && inReach(box, view) && !isTiny(box);
  if (present && !isEmpty(overlap(box, view.shown)) && isLoadingIndicator(element, style)) page.busy = true;
  if (!at.invisible) {
    // The text of anything else is in the lines inside it.
    const inLine = Boolean(outer.sink) || outer.muted || gap !== undefined;
    noteIds(element, {inLine, hasArea: present, offscreen: present && isEmpty(overlap(box, view.shown))});
  }
  if (present && hidesListeners(outer.frame) && !isEmpty(overlap(box, view.shown))) page.mayListen.push({element, box, frame: outer.frame});
  if (inside.view.scroller === element) page.scrolled.push(element.scrollLeft, element.scrollTop);
  // What a row keeps out of sight, such as its swipe actions, is no part of its label.
  if (around && !isEmpty(box) && !isTiny(box) && !inReach(box, view) && (around.guessed || isControl(roleOf(element)))) {
    inside.muted = true;
  }
  const wheel = present && wheelOf(element, style);
  if (wheel) return addWheel(wheel, element, box, at);
  let role = present ? roleOf(element) : undefined;
  const guessed = present && !isControl(role) && !/^(dialog|webview|list)$/.test(role) && !inside.muted
    && looksClickable(element, style, box, outer.cursor, around, outer.frame.fixedView.shown);
  if (guessed) role = 'button';
  if (!role && present && inside.view.scroller === element && view.scroller !== element && !outer.sink) role = 'list';

  breakText(outer, gap);
  if (role === 'image') addImage(element, box, at, inside);
  else if (role === 'webview') addFrame(element, style, box, at);
  else if (role === 'list' || role === 'dialog') addContainer(role, element, box, at, inside);
  else if (role) addLabelled(role, element, style, box, at, inside, guessed);
  else if (style.contentVisibility !== 'hidden') walkChildren(element, inside);
  breakText(outer, gap);
}

function noteIds(element, facts) {
  for (const id of new Set([attribute(element, 'id'), attribute(element, 'data-testid')])) {
    if (id && withIds.length < ITEM_LIMIT) withIds.push({id, element, ...facts});
    else if (id) page.cut = true;
  }
}

/** A picker wheel is one line. Its rows are its options. */
function addWheel(wheel, element, box, at) {
  line = null;
  const item = addItem('select', element, box, at);
  item.wheel = wheel;
  // Wheels mostly stand side by side, with nothing in the page to tell them apart.
  item.id = idOf(element, true) || `wheel-${++page.wheels}`;
  item.label = ariaName(element);
  item.value = attribute(element, 'aria-valuetext') || wheel.value;
  if (at.sink) at.sink.holdsControls = true;
}

/** Whether the label's words will be listed as the name of its field. */
function labelsAField(label, sink) {
  const field = label.control;
  if (!field || !isNativeField(field) || (ariaName(field) && !sink)) return false;
  // A control's own text stays its label, though it also names a field that is hidden in it.
  if (sink && !dom.getClientRects(field).length) return false;
  return canHideBehindLabel(field) || dom.getClientRects(field).length > 0;
}

const canHideBehindLabel = field => /^(checkbox|radio|file)$/.test(field.type);

/** A native field. One that is hidden behind a styled label is operated through that label. */
function addField(field, style, outer) {
  const view = viewFor(field, style, outer);
  const boxIn = element => placed(dom.getBoundingClientRect(element), outer.frame);
  const usable = (element, itsView) => styleOf(element).visibility === 'visible'
    && inReach(boxIn(element), itsView) && !isTiny(boxIn(element));
  const labels = labelsOf(field);
  const label = canHideBehindLabel(field) ? labels.find(it => usable(it, outer.view)) : undefined;
  const disguised = style.opacity === '0' || style.pointerEvents === 'none' || style.clip !== 'auto';
  const forScriptsOnly = attribute(field, 'aria-hidden') === 'true' && field.tabIndex < 0
    && style.opacity === '0' && !canHideBehindLabel(field);
  const shows = usable(field, view) && !(label && disguised) && !forScriptsOnly;
  // A slider that draws itself may keep its value in a hidden input beside the drawing.
  const drawn = field.type === 'range' && dom.nextElementSibling(field) && usable(parentOf(field), outer.view);
  const target = shows ? field : drawn ? parentOf(field) : label;
  if (!target) {
    if (field.localName === 'select' && outer.sink && isPlain(outer.sink)) outer.sink.role = 'select';
    return;
  }
  if (!outer.sink) line = null;
  const role = roleOf(field);
  const item = addItem(role, field, boxIn(target), {...outer, view: target === field ? view : outer.view});
  item.target = target;
  item.own = [field, target, ...labels];
  item.label = ariaName(field) || tidy(labels.map(wordsOf).join(' ')) || fallbackName(field, role);
  item.named = Boolean(item.label);
  if (outer.sink) outer.sink.holdsControls = true;
  if (field.localName !== 'input' && scrollsY(field, style)) {
    item.states.push('scrollable');
    page.scrolled.push(field.scrollTop);
  }
  if (field.localName === 'select') addOptions(field, {...outer, parent: item, view: viewInside(field, style, item.box, view)});
  addValidationMessage(field, item);
}

/** The options of a list box. Those of a closed drop-down have no box. */
function addOptions(select, context) {
  for (const option of select.multiple || select.size > 1 ? select.options : []) {
    const box = placed(option.getBoundingClientRect(), context.frame);
    if (!isEmpty(box)) addItem(select.multiple ? 'checkbox' : 'radio', option, box, context).label = tidy(option.label);
  }
}

/** The bubble in which the browser says why it did not send a form. It points at the focused field. */
function addValidationMessage(field, item) {
  const refused = field.form && !field.form.noValidate && dom.getRootNode(field).activeElement === field
    && CSS.supports('selector(:user-invalid)') && dom.matches(field, ':user-invalid');
  if (refused) Object.assign(addItem('text', field, item.box, item), {text: field.validationMessage, notice: true});
}

function addImage(element, box, at, inside) {
  const label = ariaName(element) || fallbackName(element, 'image');
  if (at.sink) {
    at.sink.iconLabel = at.sink.iconLabel || label;
    at.sink.hasPicture = at.sink.hasPicture || !isIconSized(box) || (at.sink.role === 'link' && label !== '');
  } else if (!at.muted && (label || isDrawing(element, box))) {
    line = null;
    addItem('image', element, box, at).label = label;
  }
  // Charts and maps keep their links and captions inside the drawing.
  if (element.localName === 'svg' && !at.sink && dom.querySelector(element, 'a, text, [role], [onclick]')) {
    walkChildren(element, inside);
  }
}

/** An unnamed picture that may mean something. An icon does not count, nor what is marked as decoration. */
const isDrawing = (element, box) => /^(canvas|video)$/.test(element.localName)
  || (!isIconSized(box) && !dom.matches(element, '[alt], [aria-hidden=true], [role=presentation], [role=none]'));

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

const isModalDialog = element => CSS.supports('selector(:modal)') && dom.matches(element, ':modal');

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
function addLabelled(role, element, style, box, at, inside, guessed) {
  // A link inside a sentence is listed after it, and leaves its words in the sentence too.
  const inSentence = role === 'link' && style.display === 'inline';
  if (inSentence && !at.sink && !at.muted) extendLine('', box, at);
  const sentence = inSentence ? line : null;
  if (role === 'heading' && at.sink) {
    walkChildren(element, inside);
    return;
  }
  const item = addItem(role, element, box, at);
  item.guessed = guessed;
  if (inside.view.scroller === element) item.states.push('scrollable');
  if (role !== 'textfield') walkChildren(element, {...inside, parent: item, sink: item, muted: false});
  line = sentence;
  const named = ariaName(element) || tidy(labelsOf(element).map(wordsOf).join(' '));
  const text = tidy(item.text);
  // What a control shows is kept beside a name that does not say it.
  if (named && WORD.test(text) && !named.toLowerCase().includes(text.toLowerCase())) item.value = text;
  const hint = WORD.test(text) ? '' : tidy(attribute(element, 'title')) || item.iconLabel;
  item.label = named || hint || text || fallbackName(element, role);
  item.named = Boolean(named);
  // A drop-down that draws itself shows its caption, then its value.
  if (item.role === 'select' && !named && item.label.includes(' · ')) {
    const [caption, ...value] = item.label.split(' · ');
    Object.assign(item, {label: caption, value: value.join(' · ')});
  } else if (item.spokenAs && !named && item.spokenAs !== text) {
    // With no caption in sight, the name is what screen readers say before the value.
    const name = item.spokenAs.endsWith(text) ? item.spokenAs.slice(0, item.spokenAs.length - text.length) : item.spokenAs;
    Object.assign(item, {label: name.replace(/[\s,:]+$/, ''), value: text});
  }
  if (at.sink) at.sink.holdsControls = true;
  if (inSentence && !at.muted && (item.hasWords || !at.sink)) {
    (at.sink || line).text += item.text;
    (at.sink || line).holdsControls = true;
  }
}

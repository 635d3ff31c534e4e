// Decides which of the gathered items get a line, so that each control has exactly one.

const hasContent = item => item.hasWords || item.named || item.hasPicture;

/** Whether the outer control is only a wrapper of the one control inside it. */
function wraps(outer, inner) {
  if (outer.element.localName === 'select') return false;
  if (!hasContent(outer)) return true;
  if (inner.label === outer.label) return outer.role !== 'link' || isPlain(inner);
  const fills = areaOf(inner.box) > 0.8 * areaOf(outer.box);
  return inner.label ? fills && !outer.hasWords : fills || (inner.role === outer.role && !isPlain(inner));
}

/** Makes one item of a wrapper and its control. It takes the role that says more. */
function merge(outer, inner) {
  const innerWins = outer.guessed || inner.role === 'textfield' || (isPlain(outer) && !inner.guessed);
  const [kept, dropped] = innerWins ? [inner, outer] : [outer, inner];
  kept.label = (outer.named && !kept.named ? outer.label : kept.label) || dropped.label;
  kept.value = kept.value || dropped.value;
  kept.hasWords = outer.hasWords || inner.hasWords;
  kept.named = outer.named || inner.named;
  kept.own = [...kept.own, ...dropped.own];
  Object.assign(kept, {target: inner.target, box: inner.box, view: inner.view, parts: inner.parts, parent: outer.parent});
  dropped.mergedInto = kept;
}

const survivorOf = item => (item.mergedInto ? survivorOf(item.mergedInto) : item);

function mergeWrappers() {
  const inside = new Map();
  for (const item of items) {
    if (isControl(item.role) && item.parent && isControl(item.parent.role)) {
      inside.set(item.parent, [...(inside.get(item.parent) || []).slice(0, 1), item]);
    }
  }
  for (const [outer, inner] of Array.from(inside).reverse()) {
    if (inner.length === 1 && wraps(outer, survivorOf(inner[0]))) merge(outer, survivorOf(inner[0]));
  }
}

/** Whether the item says anything that the items inside it do not. */
function isWorthListing(item) {
  if (item.mergedInto) return false;
  if (item.role === 'text') return Boolean(item.label) && (item.hasWords || !item.holdsControls);
  const wrapper = item.holdsControls && !hasContent(item);
  if (item.role === 'heading') return Boolean(item.label) && !wrapper;
  return !(item.guessed && wrapper && item.own.length === 1);
}

/** Whether the item is text that only repeats the name of the control or container beside it. */
function repeats(item, other) {
  return item.role === 'text' && other !== undefined && other.label === item.label
    && (item.parent === other || /^(textfield|password|select|checkbox|radio|switch|slider|image)$/.test(other.role));
}

/**
 * Names a field, switch or chooser that has no label after the one text before it in its row.
 * That text then needs no line of its own.
 */
function nameByCaption(item, at, listed) {
  const field = /^(textfield|password)$/.test(item.role);
  if (item.label || !(field || /^(checkbox|switch|slider|select)$/.test(item.role))) return;
  const isIcon = it => it && it.role === 'button' && !it.hasWords;
  const before = isIcon(listed[at - 1]) ? at - 2 : at - 1;
  const caption = listed[before];
  if (!caption || caption.role !== 'text' || caption.label.length > 60) return;
  let row = item.target;
  while (row && !isWithin(caption.element, row)) row = parentOf(row);
  if (!row || row.offsetHeight >= 4 * ICON_SIZE) return;
  // Before a field may stand a prefix, such as $ or +1, or just the page's own text.
  if (field && (row.localName === 'body' || !/\p{L}/u.test(caption.label))) return;
  const shares = other => other && !isIcon(other) && isWithin(other.element, row);
  // A field keeps its name when a message appears below it.
  const next = listed.slice(at + 1, at + 5).find(it => !isIcon(it) && !(field && it.role === 'text'));
  if (shares(listed[before - 1]) || shares(field ? next : listed[at + 1])) return;
  item.label = caption.label;
  if (field) item.id = idOf(item.element, false);
  caption.isCaption = true;
}

function listedItems() {
  for (const item of items.filter(it => it.role === 'text')) {
    item.label = tidy(item.text, 10 * TEXT_LIMIT);
    if (item.label.length === 10 * TEXT_LIMIT) page.cut = true;
  }
  mergeWrappers();
  const candidates = items.filter(isWorthListing);
  const listed = candidates.filter((item, i) => !repeats(item, candidates[i - 1]) && !repeats(item, candidates[i + 1]));
  candidates.forEach((item, i) => {
    item.hasCaption = [candidates[i - 1], candidates[i + 1]].some(text => text && repeats(text, item));
  });
  listed.forEach(nameByCaption);
  return listed.filter(item => !item.isCaption);
}

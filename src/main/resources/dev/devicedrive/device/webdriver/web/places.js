// Records the DOM nodes of listed elements, and their ancestors, in `places`. The server derives
// rows and CSS selectors from them.

const ANCHORS = ['id', 'data-testid', 'name'];
const indexes = new Map();

/** What is looked up often in a document or shadow root, gathered once so that reading stays linear. */
function indexOf(root) {
  if (!indexes.has(root)) {
    const counts = new Map();
    for (const name of ANCHORS) {
      for (const element of root.querySelectorAll(`[${name}]`)) {
        const key = anchorKey(element, name);
        counts.set(key, (counts.get(key) || 0) + 1);
      }
    }
    const labels = new Map();
    for (const label of root.querySelectorAll('label')) {
      if (label.control) labels.set(label.control, [...(labels.get(label.control) || []), label]);
    }
    indexes.set(root, {counts, labels});
  }
  return indexes.get(root);
}

// A page in quirks mode matches ids in any case.
const anchorKey = (element, name) => `${name}=${attribute(element, name).toLowerCase()}`;
const labelsOf = element => indexOf(dom.getRootNode(element)).labels.get(element) || [];

const positions = new Map();

/** The element's number among its parent's elements, from 1. */
function positionOf(element) {
  if (!positions.has(element)) {
    let position = 0;
    for (const it of nodesIn(dom.parentNode(element))) if (it.nodeType === 1) positions.set(it, ++position);
  }
  return positions.get(element);
}

const places = [];
const placeNumbers = new Map();

/**
 * The number of the element's entry in `places`, where its ancestors come before it. `parent` is
 * the parent as rendered and `owner` the one in the DOM; `edge` says that the owner is a shadow
 * host or a frame; `anchor` is an attribute that no other element of that root shares.
 */
function placeOf(element) {
  if (!element) return -1;
  if (!placeNumbers.has(element)) {
    const root = dom.getRootNode(element);
    const atTop = dom.parentNode(element) === root;
    const frame = atTop && !root.host && root !== document ? root.defaultView.frameElement : null;
    const place = {
      tag: element.localName,
      parent: placeOf(frame || parentOf(element)),
      owner: placeOf(atTop ? root.host || frame : dom.parentNode(element)),
      position: positionOf(element),
    };
    if (atTop) place.edge = root.host ? 'shadow' : 'document';
    const unique = name => attribute(element, name) && indexOf(root).counts.get(anchorKey(element, name)) === 1;
    const anchor = ANCHORS.find(unique);
    if (anchor) place.anchor = [anchor, attribute(element, anchor)];
    placeNumbers.set(element, places.push(place) - 1);
  }
  return placeNumbers.get(element);
}

// The browser's own accessors, as `dom.name(node, ...)`. A component may redefine these to hide its
// insides, and a form's fields replace them by their names.

const dom = {};
for (const [type, names] of [
  [Node, 'firstChild nextSibling parentNode textContent getRootNode'],
  [Element, 'firstElementChild nextElementSibling shadowRoot assignedSlot getAttribute hasAttribute'],
  [Element, 'getBoundingClientRect getClientRects matches closest querySelector'],
]) {
  for (const name of names.split(' ')) {
    const {get, value} = Object.getOwnPropertyDescriptor(type.prototype, name);
    dom[name] = (node, ...rest) => (get || value).call(node, ...rest);
  }
}

const attribute = (element, name) => dom.getAttribute(element, name) || '';
const styleOf = (element, pseudo) => element.ownerDocument.defaultView.getComputedStyle(element, pseudo);

/** The parent as rendered, through slots and out of shadow roots. */
function parentOf(node) {
  const parent = (node.nodeType === 1 ? dom.assignedSlot(node) : node.assignedSlot) || dom.parentNode(node);
  return parent && (parent.nodeType === 1 ? parent : parent.nodeType === 11 && parent.host);
}

function isWithin(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return Boolean(node);
}

function nodesIn(parent) {
  const nodes = [];
  for (let node = dom.firstChild(parent); node; node = dom.nextSibling(node)) nodes.push(node);
  return nodes;
}

/** The children as rendered: a shadow root's, a slot's, and only the summary of closed details. */
function childrenOf(element) {
  const assigned = element.localName === 'slot' && element.assignedNodes ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  const children = nodesIn(dom.shadowRoot(element) || element);
  const closed = element.localName === 'details' && !element.open;
  return closed ? children.filter(child => child.localName === 'summary') : children;
}

/** The rendered child elements, with each slot replaced by what it shows. */
const elementsIn = element => childrenOf(element).filter(child => child.nodeType === 1)
  .flatMap(child => (child.localName === 'slot' ? elementsIn(child) : [child]));

/** The first rendered descendant for which `test` gives something, as what it gives. */
function firstInside(element, test) {
  for (const child of elementsIn(element)) {
    const found = test(child) || firstInside(child, test);
    if (found) return found;
  }
  return undefined;
}

// Reads the page into one JSON string. It only looks: it changes nothing and leaves nothing behind.
// arguments[0]: whether a page that is not http or https must be left unread.

function opensTab(element) {
  const source = element.form && /^(submit|image)$/.test(element.type) ? element.form : element;
  return attribute(source, 'target') === '_blank';
}

const isBoxless = item => isEmpty(dom.getBoundingClientRect(item.target));

/** The field's placeholder, unless the page shows a caption too. */
function placeholderOf({element, hasCaption}) {
  if (hasCaption || attribute(element, 'aria-labelledby') || tidy(labelsOf(element).map(wordsOf).join(''))) return undefined;
  return PLACEHOLDERS.map(name => tidy(attribute(element, name))).find(Boolean);
}

function describeId({id, element, inLine, hasArea, offscreen}) {
  return {id, place: placeOf(element), text: inLine ? tidy(wordsOf(element)) : undefined, hasArea, offscreen};
}

function describe(item, listed) {
  const {element, role, box} = item;
  let parent = item.parent;
  while (parent && !(survivorOf(parent).number < item.number)) parent = parent.parent;
  const control = isControl(role);
  // Text among other elements has no element of its own for a selector to find.
  const addressable = role !== 'text' || (dom.firstElementChild(element) === null && !item.notice);
  const inView = !item.states.includes('offscreen') && !item.coveredBy;
  return {
    role,
    label: item.label,
    id: item.id || (addressable && (role !== 'text' || element.id) ? idOf(element, Boolean(item.label)) : undefined),
    value: control ? (valueOf(element, role) || item.value || '').slice(0, 10 * TEXT_LIMIT) : undefined,
    states: control ? item.states.concat(item.own.flatMap(it => (it.localName === 'label' ? [] : statesOf(it, role)))) : item.states,
    box: [box.left, box.top, box.right - box.left, box.bottom - box.top].map(Math.round),
    touch: item.touch.map(Math.floor),
    parent: parent ? survivorOf(parent).number : -1,
    place: placeOf(element),
    target: item.target === element ? undefined : placeOf(item.target),
    clickable: (addressable && item.centred && !page.panned && !isBoxless(item)) || undefined,
    shared: !addressable || undefined,
    opensTab: (control && item.own.some(opensTab)) || undefined,
    cover: item.coveredBy && coverOf(item, listed),
    option: (control && (/^(checkbox|radio)$/.test(role) || item.own.some(it => /^(option|menuitem)/.test(attribute(it, 'role'))))) || undefined,
    placeholder: /^(textfield|password)$/.test(role) ? placeholderOf(item) : undefined,
    rival: item.rival && item.rival.number,
    parts: control ? partsOf(item) : undefined,
    unsure: item.unsure,
    chooser: control && (inView || item.wheel) ? chooserOf(item) : undefined,
  };
}

function readPage(httpOnly) {
  const visual = window.visualViewport || {width: innerWidth, height: innerHeight, offsetLeft: 0, offsetTop: 0};
  const result = {url: location.href, viewport: [visual.width, visual.height].map(Math.round)};
  if (location.protocol === 'chrome-error:') {
    const [attempt] = performance.getEntriesByType('navigation');
    const code = document.querySelector('.error-code');
    return {...result, failed: attempt ? attempt.name : '', reason: code ? tidy(code.textContent) : ''};
  }
  if (httpOnly && !/^(https?:|about:blank)/.test(location.href)) return result;

  const port = boxOf(0, 0, visual.width, visual.height);
  // Client rectangles start at the layout viewport in Chrome, and at the visual one in Safari.
  const shift = navigator.vendor.startsWith('Apple') ? 0 : 1;
  const frame = {doc: document, x: -visual.offsetLeft * shift, y: -visual.offsetTop * shift, range: document.createRange()};
  // chromedriver aims its click as if a zoomed page were not panned, and so would hit something else.
  page.panned = Math.abs(frame.x) >= 1 || Math.abs(frame.y) >= 1;
  if (document.documentElement) walkDocument(document, frame, port, port, {parent: null, depth: 0});
  const listed = listedItems();
  listed.forEach((item, number) => {
    item.number = number;
    if (!isControl(item.role)) return;
    for (const element of item.own) if (!controls.has(element) || element === item.element) controls.set(element, item);
    if (!isEmpty(overlap(item.box, item.view.shown))) controlsInView.push(item);
  });
  listed.forEach(locate);
  const described = [...listed, ...backdropItem()].map(item => describe(item, listed));
  return {
    ...result,
    title: tidy(String(document.title)),
    busy: page.busy || document.readyState !== 'complete',
    hidden: document.visibilityState === 'hidden',
    cut: page.cut,
    loading: document.readyState === 'loading',
    chromium: IS_CHROMIUM,
    scrolled: page.scrolled.map(Math.round).join(),
    backdrop: page.backdrop && page.backdrop.touch.map(Math.floor),
    items: described,
    ids: withIds.map(describeId),
    places,
  };
}

// Some old libraries give arrays a toJSON that would turn them into strings.
const asIs = Array.prototype.toJSON ? function (key) { return this[key]; } : undefined;
return JSON.stringify(readPage(arguments[0]), asIs);

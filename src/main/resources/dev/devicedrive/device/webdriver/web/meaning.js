// What an element is, what it is called, what it holds and what state it is in.

const TEXT_LIMIT = 2000;
const SEPARATOR = '\u0001';
const PRIVATE_GLYPHS = /\p{Co}/gu;

const PLACEHOLDERS = ['placeholder', 'aria-placeholder', 'data-placeholder'];
const NEVER_SHOWN = new Set(['head', 'script', 'style', 'template', 'noscript', 'datalist']);
const INPUT_ROLES = new Map(Object.entries({
  checkbox: 'checkbox', radio: 'radio', range: 'slider', password: 'password',
  button: 'button', submit: 'button', reset: 'button', image: 'button', file: 'button',
}));
const TAG_ROLES = new Map(Object.entries({
  button: 'button', summary: 'button', select: 'select', textarea: 'textfield', dialog: 'dialog',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
  img: 'image', svg: 'image', canvas: 'image', video: 'image', iframe: 'webview', frame: 'webview',
}));
const ARIA_ROLES = new Map(Object.entries({
  button: 'button', menuitem: 'button', option: 'button', treeitem: 'button', link: 'link',
  checkbox: 'checkbox', menuitemcheckbox: 'checkbox', radio: 'radio', menuitemradio: 'radio',
  switch: 'switch', slider: 'slider', spinbutton: 'slider', combobox: 'select', tab: 'tab',
  textbox: 'textfield', searchbox: 'textfield', heading: 'heading', img: 'image',
  dialog: 'dialog', alertdialog: 'dialog',
}));
const PASSIVE_ROLES = new Set(['list', 'dialog', 'heading', 'text', 'image', 'webview']);

const isControl = role => Boolean(role) && !PASSIVE_ROLES.has(role);
const isPlain = item => item.role === 'button' || item.role === 'link';
const isNativeField = element => /^(input|select|textarea)$/.test(element.localName);
const isEditor = element => element.isContentEditable === true && !(parentOf(element) || {}).isContentEditable;

/** One line of text. Separators, which stand between blocks, become middle dots. */
function tidy(text, limit = TEXT_LIMIT) {
  return text.replace(PRIVATE_GLYPHS, '').split(SEPARATOR)
    .map(part => part.replace(/[\s\u200B]+/g, ' ').trim()).filter(Boolean)
    .join(' · ').slice(0, limit);
}

/** A password field, also while its "show" button has turned it into a plain one. */
function isSecret(element) {
  if (!/^(input|textarea)$/.test(element.localName)) return false;
  return element.type === 'password'
    || /-password/i.test(attribute(element, 'autocomplete'))
      && !INPUT_ROLES.has(element.type) && /pass|pwd/i.test(element.name + element.id)
    || /disc|circle|square/.test(styleOf(element).webkitTextSecurity || '');
}

function roleOf(element) {
  const tag = element.localName;
  const aria = ARIA_ROLES.get(attribute(element, 'role').trim().split(/\s+/)[0]);
  if (isSecret(element)) return 'password';
  if (tag === 'input') {
    const native = INPUT_ROLES.get(element.type);
    return native ? (isControl(aria) ? aria : native) : 'textfield';
  }
  if (isNativeField(element)) return TAG_ROLES.get(tag);
  if (isEditor(element)) return 'textfield';
  if (aria === 'button' && dom.matches(element, '[aria-multiselectable=true] [role=option]')) return 'checkbox';
  if (aria === 'button' && attribute(element, 'aria-haspopup') === 'listbox') return 'select';
  if (aria) return aria;
  if (attribute(element, 'role') === 'listbox' && ariaName(element)) return 'list';
  if (tag === 'a' && dom.hasAttribute(element, 'href')) return 'link';
  if (tag === 'button' && attribute(element, 'aria-haspopup') === 'listbox') return 'select';
  return TAG_ROLES.get(tag);
}

const SPINNER_NAME = /spinner|loader|loading|throbber|(^|[\s_-])spin($|[\s_-])/i;

/** Whether a visible element is a loading indicator. */
function isLoadingIndicator(element, style) {
  if (attribute(element, 'aria-busy') === 'true') return true;
  if (element.localName === 'progress') return !dom.hasAttribute(element, 'value');
  if (attribute(element, 'role') === 'progressbar') return !dom.hasAttribute(element, 'aria-valuenow');
  const named = SPINNER_NAME.test(attribute(element, 'class') + ' ' + attribute(element, 'id'));
  const endless = it => it.animationName !== 'none' && it.animationIterationCount.includes('infinite');
  if (endless(style)) return named || (/spin|rotat/i.test(style.animationName) && element.clientWidth <= 100);
  if (!named) return false;
  return element.localName === 'img' || ['::before', '::after'].some(pseudo => endless(styleOf(element, pseudo)))
    || (dom.firstElementChild(element) !== null && endless(styleOf(dom.firstElementChild(element))));
}

/** The words of a node that names another, without the content of any field inside it. */
function wordsOf(node) {
  if (node.nodeType === 3) return node.data;
  if (node.nodeType !== 1 || NEVER_SHOWN.has(node.localName) || isNativeField(node)) return '';
  if (node.localName === 'img') return ` ${attribute(node, 'alt')} `;
  const parts = childrenOf(node).map(child => {
    if (child.nodeType !== 1) return wordsOf(child);
    const display = styleOf(child).display;
    if (display === 'none') return '';
    return /^(inline|contents)$/.test(display) && child.localName !== 'br' ? wordsOf(child) : ` ${wordsOf(child)} `;
  });
  return parts.join('');
}

function ariaName(element) {
  const ids = attribute(element, 'aria-labelledby').split(/\s+/).filter(Boolean);
  const sources = ids.map(id => dom.getRootNode(element).getElementById(id)).filter(Boolean);
  return tidy(sources.map(wordsOf).join(' ')) || tidy(attribute(element, 'aria-label'));
}

/** The name of last resort, for an element with no label and no text of its own. */
function fallbackName(element, role) {
  const tag = element.localName;
  if (tag === 'input' && role === 'button' && element.type !== 'file') {
    const stock = {submit: 'Submit', reset: 'Reset'}[element.type];
    const caption = tidy(attribute(element, 'alt') || element.value || stock || '');
    if (caption) return caption;
  }
  const names = [...PLACEHOLDERS, 'alt', 'title'];
  const named = names.map(name => tidy(attribute(element, name))).find(Boolean);
  if (named) return named;
  if (tag === 'svg') return tidy((dom.querySelector(element, 'title') || {}).textContent || '');
  if (tag === 'input') return element.type === 'file' ? 'Choose file' : '';
  const drawn = role === 'button' || role === 'link' ? drawnText(element) : '';
  const id = idOf(element, false);
  // An icon font's name for a glyph, such as delete_round_md, says less than an id of several words.
  const isGlyphName = /^[a-z]+(_[a-z]+)+$/.test(drawn) && /[-_]/.test(id);
  return (/[\p{L}\p{N}]/u.test(drawn) && !isGlyphName) || !id ? drawn : '';
}

/** Text that a style sheet draws, such as the cross of a close button. */
function drawnText(element) {
  const drawn = pseudo => (/^"([^"\\]*)"$/.exec(styleOf(element, pseudo).content) || ['', ''])[1];
  return tidy(drawn('::before') + drawn('::after'));
}

/**
 * The page's own name for an element. Beside a label, one with digits is passed over, as
 * frameworks generate those anew. Without a label even a class name is better than nothing.
 */
function idOf(element, labelled) {
  const names = ['data-testid', 'id', 'name'].map(name => attribute(element, name));
  if (labelled) return names.find(name => /^[a-z][a-z_.-]*$/i.test(name));
  const tag = element.localName;
  const host = /^(a|button|input|select|textarea)$/.test(tag) && dom.getRootNode(element).host;
  const ofHost = host && ['data-testid', 'id'].map(name => attribute(host, name)).find(Boolean);
  const icon = () => !isNativeField(element) && isIconSized(dom.getBoundingClientRect(element))
    && [iconName, iconClass].map(nameOf => nameOf(element) || firstInside(element, nameOf)).find(Boolean);
  return names.find(Boolean) || ofHost || icon() || (tag.includes('-') ? tag : classesOf(element)[0]);
}

const classesOf = element => attribute(element, 'class').trim().split(/\s+/);

/** What the markup calls an icon: its name, its symbol or its file. */
function iconName(element) {
  const tag = element.localName;
  const file = tag === 'use' || tag === 'img' ? attribute(element, 'href') || attribute(element, 'xlink:href') || attribute(element, 'src') : '';
  return attribute(element, 'data-icon') || (tag.includes('icon') && (attribute(element, 'name') || attribute(element, 'icon')))
    || (!file.startsWith('data:') && (/([\w-]+)(\.\w+)?$/.exec(file.split('?')[0]) || [])[1]);
}

/** An icon's class in an icon font. Those that only give a size or a weight do not count. */
function iconClass(element) {
  return classesOf(element).filter(name => /(^|-)(icon|fa|bi|mdi)-(?!(solid|regular|light|fw|xs|sm|lg|\dx|only)$)\w/.test(name)).pop();
}

/** What a field holds. Of a password, only whether there is one. */
function valueOf(element, role) {
  if (role === 'password') return element.value ? '*' : '';
  if (element.localName === 'select') return Array.from(element.selectedOptions, it => it.label).join(', ');
  if (element.type === 'file' && element.files) return Array.from(element.files, it => it.name).join(', ');
  if (role !== 'textfield' && role !== 'slider') return '';
  if (isNativeField(element)) return element.value;
  if (role === 'textfield') return (element.innerText || '').replace(/\u00A0/g, ' ').replace(/\n+$/, '');
  return attribute(element, 'aria-valuetext') || attribute(element, 'aria-valuenow');
}

function statesOf(element, role) {
  const says = name => attribute(element, 'aria-' + name) === 'true';
  const current = !/^(false)?$/.test(attribute(element, 'aria-current'));
  const marked = /^(link|tab|button)$/.test(role) && /(^|[\s-])(selected|active)(\s|$)/.test(attribute(element, 'class'));
  const states = {
    mixed: (role === 'checkbox' && element.indeterminate === true) || [attribute(element, 'aria-checked'), attribute(element, 'aria-pressed')].includes('mixed'),
    checked: element.checked === true || says('checked') || says('pressed')
      || (role === 'checkbox' && (element.selected === true || says('selected'))),
    selected: (says('selected') && role !== 'checkbox') || current || marked,
    expanded: says('expanded') || (element.localName === 'summary' && dom.parentNode(element).open === true),
    // A tap leaves the focus on any control, so focus is reported only for text fields.
    focused: /^(textfield|password)$/.test(role) && dom.getRootNode(element).activeElement === element,
    disabled: dom.matches(element, ':disabled') || dom.closest(element, '[aria-disabled=true]') !== null,
  };
  if (element.localName === 'option' && role === 'radio') states.checked = element.selected;
  if (states.mixed) states.checked = false;
  return Object.keys(states).filter(name => states[name]);
}

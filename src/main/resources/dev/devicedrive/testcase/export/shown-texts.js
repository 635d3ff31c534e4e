// The texts that a user can read in arguments[0], or else in the page: one for each line of text,
// and the names that only screen readers say. A field's value and placeholder are left out.
const texts = [];
let line = '';
const endLine = () => {
  if (line.trim()) texts.push(line);
  line = '';
};
const walk = (node, shows) => {
  if (node.nodeType === 3 && shows) line += node.data;
  if (node.nodeType !== 1 || node.matches('script, style, noscript, template, iframe')) return;
  const style = getComputedStyle(node);
  const box = node.getBoundingClientRect();
  const clipped = style.overflow !== 'visible' && (box.width <= 1 || box.height <= 1) && node !== document.body;
  const faded = style.opacity === '0' && box.top < innerHeight;
  if (style.display === 'none' || clipped || faded) return;
  const inline = /^(inline|contents)$/.test(style.display) && !node.matches('br');
  const gap = () => (inline ? '' : style.display.startsWith('inline') ? (line += ' ') : endLine());
  const visible = style.visibility === 'visible';
  const name = node.matches('input[type=submit], input[type=button]') ? node.value : node.ariaLabel || node.alt;
  if (visible && name && name !== node.placeholder && !node.textContent.includes(name)) texts.push(name);
  if (visible && node.matches('select')) texts.push(...Array.from(node.selectedOptions, (option) => option.text));
  gap();
  if (!node.matches('input, textarea, select') && !node.isContentEditable) {
    const slotted = node.assignedNodes?.() ?? [];
    const inside = slotted.length > 0 ? slotted : (node.shadowRoot ?? node).childNodes;
    const closed = node.matches('details:not([open])');
    inside.forEach((child) => (!closed || child.localName === 'summary') && walk(child, visible));
  }
  gap();
};
walk(arguments[0] ?? document.body, true);
endLine();
return texts;

// The page's HTML with what its fields hold now, but for passwords. It is made from a copy in an
// inert document, which loads and runs nothing.
// arguments: whether only http and https may be read; the mask; the most characters to return.

const [httpOnly, mask, limit] = arguments;
if (!document.documentElement || (httpOnly && !/^https?:$/.test(location.protocol))) return '';

const copy = document.implementation.createHTMLDocument('').importNode(document.documentElement, true);
const FIELDS = 'input, textarea, option';
const copies = copy.querySelectorAll(FIELDS);
document.documentElement.querySelectorAll(FIELDS).forEach((field, i) => {
  const value = isSecret(field) ? field.value && mask : field.value;
  if (field.localName === 'option') copies[i].toggleAttribute('selected', field.selected);
  else if (field.localName === 'textarea') copies[i].textContent = value;
  else if (/^(checkbox|radio)$/.test(field.type)) copies[i].toggleAttribute('checked', field.checked);
  else if (value || field.hasAttribute('value')) copies[i].setAttribute('value', value);
});
return copy.outerHTML.slice(0, limit).replace(/[\uD800-\uDBFF]$/, '');

// Adds an unseen element for touches to be measured from, and gives it with the place of its
// centre in the part of the page that shows. It removes itself, since a touch may open a dialog
// that would block a second script.
const view = window.visualViewport || {offsetLeft: 0, offsetTop: 0};
const origin = document.createElement('div');
origin.setAttribute('aria-hidden', 'true');
origin.style.cssText = 'all:initial;position:fixed;width:2px;height:2px;pointer-events:none';
origin.style.left = `${Math.ceil(view.offsetLeft)}px`;
origin.style.top = `${Math.ceil(view.offsetTop)}px`;
document.documentElement.appendChild(origin);
setTimeout(() => origin.remove(), 60000);
const box = origin.getBoundingClientRect();
return [origin, Math.round(box.left + 1 - view.offsetLeft), Math.round(box.top + 1 - view.offsetTop)];

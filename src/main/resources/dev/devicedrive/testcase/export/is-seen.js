// Whether a user can see arguments[0], if need be after scrolling.
const element = arguments[0];
const styled = element.matches('input[type=checkbox], input[type=radio], input[type=file]');
for (let node = styled ? element.parentElement : element; node && node !== document.body; node = node.parentElement) {
  const style = getComputedStyle(node);
  const box = node.getBoundingClientRect();
  const flat = box.width <= 1 || box.height <= 1;
  if (style.opacity === '0' && box.top < innerHeight) return false;
  if (flat && (style.overflow !== 'visible' || (node === element && !element.innerText))) return false;
}
return true;

// Whether the page shows nothing at all, as one whose app has thrown while drawing.
const drawn = 'input, textarea, select, button, img, svg, canvas, video, iframe';
return !document.body || (document.body.innerText.trim() === ''
  && !Array.from(document.body.querySelectorAll('*'))
    .some((it) => it.shadowRoot || (it.matches(drawn) && it.getClientRects().length > 0)));

// Says whether a finger that rests at arguments[0], arguments[1] starts HTML drag and drop, and how
// many pixels of the screen a CSS pixel takes.

const {hit} = under([arguments[0], arguments[1]]);
return {draggable: outward(hit).some(it => it.matches('[draggable=true i]')), zoom: shownPart.scale};

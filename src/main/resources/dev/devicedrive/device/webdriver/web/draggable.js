// Says whether a finger that rests at arguments[0], arguments[1] starts HTML drag and drop.

return outward(under([arguments[0], arguments[1]]).hit).some(it => it.matches('[draggable=true i]'));

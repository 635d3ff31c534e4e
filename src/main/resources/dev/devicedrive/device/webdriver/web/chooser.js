// Stands in for the browser's file chooser, in the frame of the control that opens it.
const [command, given, type, base64] = arguments;
const KEY = Symbol.for('device-drive.chooser');
const isFileInput = it => it instanceof HTMLInputElement && it.type === 'file';

/** Takes the next request for a file in place of the browser, whose chooser no driver can answer. */
function intercept() {
  const chooser = { input: null, answer: null, undo: [] };
  const take = event => {
    const input = event.composedPath()[0];
    if (isFileInput(input)) {
      chooser.input = input;
      event.preventDefault();
    }
  };
  const replace = (holder, name, standIn) => {
    const own = Object.getOwnPropertyDescriptor(holder, name);
    if (!holder[name]) return;
    holder[name] = standIn(holder[name]);
    chooser.undo.push(() => (own ? Object.defineProperty(holder, name, own) : delete holder[name]));
  };
  const listen = target => {
    target.addEventListener('click', take, true);
    chooser.undo.push(() => target.removeEventListener('click', take, true));
  };
  listen(window);
  // The click of an input that is in no document, or in a closed shadow root, does not show above.
  for (const name of ['click', 'dispatchEvent']) {
    replace(HTMLInputElement.prototype, name, original => function (...args) {
      listen(this);
      return original.apply(this, args);
    });
  }
  replace(HTMLInputElement.prototype, 'showPicker', original => function () {
    if (isFileInput(this)) chooser.input = this;
    else original.call(this);
  });
  replace(window, 'showOpenFilePicker', () => () => new Promise(resolve => (chooser.answer = resolve)));
  return chooser;
}

function release() {
  window[KEY]?.undo.forEach(undo => undo());
  delete window[KEY];
}

/** Returns whether the page has the file. */
function give({ input, answer }) {
  release();
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const file = new File([bytes], given, { type });
  if (answer) {
    setTimeout(answer, 0, [{ kind: 'file', name: file.name, getFile: async () => file }]);
    return true;
  }
  const transfer = new DataTransfer();
  transfer.items.add(file);
  input.files = transfer.files;
  const taken = input.files.length === 1 && input.files[0].size === file.size;
  if (!taken) return false;
  // Later, since a driver loses the result of a script that opens a dialog.
  setTimeout(() => {
    input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  return true;
}

if (command === 'intercept') {
  release();
  window[KEY] = intercept();
  if (isFileInput(given)) window[KEY].input = given;
}
if (command === 'release') return release();
if (command === 'give') return give(window[KEY]);
return Boolean(window[KEY]?.input || window[KEY]?.answer);

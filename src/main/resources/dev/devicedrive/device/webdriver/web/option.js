// Looks in the drop-down arguments[0] for the option that arguments[1] names: by its text, else
// ignoring case, else by its value.

const [select, wanted] = arguments;
const options = Array.from(select.options);
const plain = text => text.replace(/\s+/g, ' ').trim();
const option = options.find(it => plain(it.label) === plain(wanted))
  || options.find(it => plain(it.label).toLowerCase() === plain(wanted).toLowerCase())
  || options.find(it => it.value === wanted);
if (!option) return {names: options.map(it => plain(it.label))};
return {option, name: plain(option.label), multiple: select.multiple, selected: option.selected, disabled: option.matches(':disabled')};

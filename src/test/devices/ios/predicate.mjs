// Turns the simple NSPredicates that drivers send into XPath, which the sandbox can evaluate.

const COMPARISON = /^\s*(\w+)\s*(==?|!=|CONTAINS|BEGINSWITH)\s*("[^"]*"|'[^']*'|\w+)\s*/i;
const CONJUNCTION = /^(AND|OR)\b/i;
const BOOLEANS = {1: 'true', 0: 'false', yes: 'true', no: 'false', true: 'true', false: 'false'};

function comparison([, name, operator, operand]) {
  const attribute = `@${name.replace(/^(wd|is)(?=[A-Z])/, '').toLowerCase()}`;
  const value = /^["']/.test(operand) ? operand : `"${BOOLEANS[operand.toLowerCase()] ?? operand}"`;
  switch (operator.toUpperCase()) {
    case 'CONTAINS':
      return `contains(${attribute}, ${value})`;
    case 'BEGINSWITH':
      return `starts-with(${attribute}, ${value})`;
    case '!=':
      return `not(${attribute} = ${value})`;
    default:
      return `${attribute} = ${value}`;
  }
}

/** Reads comparisons joined by AND and OR. Returns null for anything else. */
export function predicateToXPath(predicate) {
  const terms = [];
  let rest = predicate;
  for (let match = COMPARISON.exec(rest); match; match = COMPARISON.exec(rest)) {
    terms.push(comparison(match));
    rest = rest.slice(match[0].length);
    const conjunction = CONJUNCTION.exec(rest)?.[0];
    if (!conjunction) {
      return rest === '' ? `.//*[${terms.join(' ')}]` : null;
    }
    terms.push(conjunction.toLowerCase());
    rest = rest.slice(conjunction.length);
  }
  return null;
}

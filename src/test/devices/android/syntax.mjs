// Reads a line as the device's sh does, so that text which a driver fails to quote breaks here too.
import {Exit} from './terminal.mjs';

const OPERATOR = /^(&&|\|\||[;&|\n])/;
const REDIRECTION = /^(\d?>&\d|\d?>>?|<)/;
const SUBSTITUTION = /^(?:\$\(((?:[^()]|\([^()]*\))*)\)|`([^`]*)`)/;
const VARIABLE = /^\$(?:(\d|[A-Za-z_]\w*)|\{(\w+)\})/;
const END_OF_WORD = /^([ \t\n;&|<>()]|$)/;

function syntaxError(what) {
  return new Exit(`/system/bin/sh: syntax error: ${what}`);
}

/**
 * The commands of a line, each as `{after, words, output}`: the operator before it, its words, and
 * the word after its `>`. A word is a list of parts: `{text}`, `{variable}` or `{commands}`.
 */
export function parse(line) {
  let rest = line;

  function take(pattern) {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length ?? 0);
    return match;
  }

  function expansion() {
    const substitution = take(SUBSTITUTION);
    if (substitution) {
      return {commands: parse(substitution[1] ?? substitution[2])};
    }
    if (take(/^(\$\(|`)/)) {
      throw syntaxError('unmatched substitution');
    }
    const variable = take(VARIABLE);
    return variable && {variable: variable[1] ?? variable[2]};
  }

  function doubleQuoted() {
    const parts = [{text: ''}];
    while (!take(/^"/)) {
      if (rest === '') {
        throw syntaxError('no closing quote');
      }
      parts.push(expansion() ?? {text: (take(/^\\([$`"\\])/) ?? take(/^(.)/su))[1]});
    }
    return parts;
  }

  function word() {
    const parts = [];
    while (!END_OF_WORD.test(rest)) {
      if (take(/^"/)) {
        parts.push(...doubleQuoted());
      } else if (take(/^'/)) {
        const quoted = take(/^([^']*)'/);
        if (!quoted) {
          throw syntaxError('no closing quote');
        }
        parts.push({text: quoted[1]});
      } else {
        parts.push(expansion() ?? {text: take(/^\\?(.)/su)[1]});
      }
    }
    if (parts.length === 0) {
      throw syntaxError(`unexpected '${rest[0] ?? 'end of line'}'`);
    }
    return parts;
  }

  const commands = [{after: ';', words: []}];
  while (take(/^[ \t]*(#.*)?/) && rest !== '') {
    const command = commands.at(-1);
    const operator = take(OPERATOR)?.[0];
    const redirection = !operator && take(REDIRECTION)?.[0];
    if (operator) {
      if (command.words.length === 0 && operator !== '\n') {
        throw syntaxError(`unexpected '${operator}'`);
      }
      commands.push({after: operator, words: []});
    } else if (!redirection) {
      command.words.push(word());
    } else if (!redirection.includes('&')) {
      take(/^[ \t]*/);
      const target = word();
      command.output = /^1?>/.test(redirection) ? target : command.output;
    }
  }
  return commands.filter((command) => command.words.length > 0);
}

/** Writes a word so that sh reads it back unchanged. */
export function quote(word) {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

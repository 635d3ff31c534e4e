// The device's sh. Its programs are functions of the fake: it never starts a process.
import {parse} from './syntax.mjs';
import {Exit, runProgram} from './terminal.mjs';

const NOT_FOUND = 127;

export class Shell {
  #programs;
  #files;
  #journal;

  constructor(programs, files, journal) {
    this.#programs = programs;
    this.#files = files;
    this.#journal = journal;
  }

  /** Runs a line, notes the commands that it turned out to hold, and returns the exit status. */
  async run(line, terminal) {
    const ran = [];
    this.#journal.add('ShellLine', {line, commands: ran});
    return runProgram(() => this.#script(line, {terminal, ran, variables: {}}), [], terminal);
  }

  async #script(line, scope) {
    const status = await this.#sequence(parse(line), scope);
    if (status !== 0) {
      throw new Exit('', status);
    }
  }

  async #sequence(commands, scope) {
    let status = 0;
    for (const command of commands) {
      const skipped = command.after === (status === 0 ? '||' : '&&');
      if (!skipped) {
        status = await this.#command(command, scope);
      }
    }
    return status;
  }

  async #command({words, output}, scope) {
    const expanded = [];
    for (const word of words) {
      expanded.push(await this.#expand(word, scope));
    }
    scope.ran.push(expanded);
    const run = ({terminal}) =>
      runProgram(() => this.#program(expanded, {...scope, terminal}), [], terminal);
    if (!output) {
      return run(scope);
    }
    const {status, bytes} = await capture(scope, run);
    this.#files.write(await this.#expand(output, scope), bytes);
    return status;
  }

  #program(words, scope) {
    if (words[0] === 'sh' && words[1] === '-c') {
      return this.#script(words[2], {...scope, variables: {...words.slice(3)}});
    }
    // The longest name wins, so that 'cat /proc/net/unix' is not taken for 'cat'.
    for (let length = words.length; length > 0; length--) {
      const name = words.slice(0, length).join(' ');
      if (Object.hasOwn(this.#programs, name)) {
        return this.#programs[name](words.slice(length), scope.terminal);
      }
    }
    this.#journal.unanswered(`sh: ${words.join(' ')}`);
    throw new Exit(`/system/bin/sh: ${words[0]}: inaccessible or not found`, NOT_FOUND);
  }

  async #expand(word, scope) {
    let expanded = '';
    for (const {text, variable, commands} of word) {
      if (commands) {
        const {bytes} = await capture(scope, (inner) => this.#sequence(commands, inner));
        expanded += bytes.toString().trimEnd();
      } else {
        expanded += text ?? scope.variables[variable] ?? '';
      }
    }
    return expanded;
  }
}

/** Runs something with its output kept from the terminal. */
async function capture(scope, run) {
  const chunks = [];
  const terminal = {...scope.terminal, out: (output) => chunks.push(Buffer.from(output))};
  const status = await run({...scope, terminal});
  return {status, bytes: Buffer.concat(chunks)};
}

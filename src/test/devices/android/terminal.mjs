// How a program on the device, or a tool of the SDK, speaks to whoever ran it.
//
// A program is a function of its arguments and a terminal, `{out(text), err(text), closed}`, where
// `closed` is a promise that the caller has gone. It returns its output, or throws an Exit.
import {DeviceError} from '../http.mjs';

/** Ends a program with a complaint. */
export class Exit extends Error {
  constructor(complaint, status = 1) {
    super(complaint);
    this.status = status;
  }
}

/** Runs a program to its end, and returns its exit status. */
export async function runProgram(program, args, terminal) {
  try {
    terminal.out((await program(args, terminal)) ?? '');
    return 0;
  } catch (error) {
    const expected = error instanceof Exit || error instanceof DeviceError;
    const complaint = expected ? error.message : error.stack;
    terminal.err(complaint && `${complaint}\n`);
    return error instanceof Exit ? error.status : 1;
  }
}

export function lines(...texts) {
  return texts.map((text) => `${text}\n`).join('');
}

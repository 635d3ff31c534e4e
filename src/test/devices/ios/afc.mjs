// Apple File Conduit, the iPhone's file protocol, over a map from absolute paths to bytes.
import path from 'node:path';

/** Stands in the map in place of a file's bytes. */
export const FOLDER = Symbol('folder');

const MAGIC = Buffer.from('CFA6LPAA');
const HEADER_BYTES = 40;
const READ_ONLY = 1;
const MODIFIED_NANOS = '1767323046000000000';
const NOTHING = Buffer.alloc(0);

const Operation = {
  STATUS: 1,
  DATA: 2,
  LIST: 3,
  MAKE_FOLDER: 9,
  DESCRIBE: 10,
  OPEN: 13,
  OPENED: 14,
  READ: 15,
  WRITE: 16,
  CLOSE: 20,
};
const Status = {SUCCESS: 0, NOT_FOUND: 8, IS_FOLDER: 9, UNSUPPORTED: 15};

function numbers(...values) {
  const bytes = Buffer.alloc(8 * values.length);
  values.forEach((value, index) => bytes.writeBigUInt64LE(BigInt(value), 8 * index));
  return bytes;
}

const numberAt = (bytes, offset) => Number(bytes.readBigUInt64LE(offset));
const pathIn = (bytes) => path.posix.resolve('/', bytes.toString().replace(/\0$/, ''));

// A packet has an operation, a head with its arguments, and content.
const status = (code) => ({operation: Operation.STATUS, head: numbers(code)});
const data = (content) => ({operation: Operation.DATA, content});
const words = (list) => data(Buffer.from(list.map((word) => `${word}\0`).join('')));

export async function serveAfc(channel, files, journal) {
  const operations = operationsOn(files);
  for (;;) {
    const header = await channel.read(HEADER_BYTES);
    const [length, headEnd, packet, asked] = [8, 16, 24, 32].map((at) => numberAt(header, at));
    const request = [
      await channel.read(headEnd - HEADER_BYTES),
      await channel.read(length - headEnd),
    ];
    if (!operations[asked]) {
      journal.unanswered(`AFC operation ${asked}`);
    }
    const reply = operations[asked]?.(...request) ?? status(Status.UNSUPPORTED);
    const {operation, head = NOTHING, content = NOTHING} = reply;
    const replyHeadEnd = HEADER_BYTES + head.length;
    const sizes = numbers(replyHeadEnd + content.length, replyHeadEnd, packet, operation);
    channel.write(MAGIC, sizes, head, content);
  }
}

function operationsOn(files) {
  const opened = [];
  const handleIn = (head) => opened[numberAt(head, 0) - 1];
  return {
    [Operation.LIST](head) {
      const folder = pathIn(head);
      if (files.get(folder) !== FOLDER) {
        return status(Status.NOT_FOUND);
      }
      const inside = [...files.keys()].filter(
        (name) => name !== folder && path.posix.dirname(name) === folder,
      );
      return words(['.', '..', ...inside.map((name) => path.posix.basename(name))]);
    },

    [Operation.MAKE_FOLDER](head) {
      files.set(pathIn(head), FOLDER);
      return status(Status.SUCCESS);
    },

    [Operation.DESCRIBE](head) {
      const file = files.get(pathIn(head));
      if (!file) {
        return status(Status.NOT_FOUND);
      }
      const facts = {
        st_size: file === FOLDER ? 64 : file.length,
        st_blocks: 8,
        st_nlink: 1,
        st_ifmt: file === FOLDER ? 'S_IFDIR' : 'S_IFREG',
        st_mtime: MODIFIED_NANOS,
        st_birthtime: MODIFIED_NANOS,
      };
      return words(Object.entries(facts).flat());
    },

    [Operation.OPEN](head) {
      const name = pathIn(head.subarray(8));
      if (files.get(name) === FOLDER) {
        return status(Status.IS_FOLDER);
      }
      if (numberAt(head, 0) !== READ_ONLY) {
        files.set(name, NOTHING);
      }
      if (!files.has(name)) {
        return status(Status.NOT_FOUND);
      }
      opened.push({name, position: 0});
      return {operation: Operation.OPENED, head: numbers(opened.length)};
    },

    [Operation.READ](head) {
      const handle = handleIn(head);
      const start = handle.position;
      handle.position += numberAt(head, 8);
      return data(files.get(handle.name).subarray(start, handle.position));
    },

    [Operation.WRITE](head, content) {
      const {name} = handleIn(head);
      files.set(name, Buffer.concat([files.get(name), content]));
      return status(Status.SUCCESS);
    },

    [Operation.CLOSE]: () => status(Status.SUCCESS),
  };
}

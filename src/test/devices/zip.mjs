// Reads the small archives that pass through the bed: app files, and folders from the sandbox.
import zlib from 'node:zlib';

const END_OF_DIRECTORY = Buffer.from('PK\x05\x06', 'latin1');
const DEFLATED = 8;

/** The bytes of each entry by its name; a folder's name ends with a slash. Empty if no archive. */
export function unzip(archive) {
  const entries = new Map();
  const end = archive.lastIndexOf(END_OF_DIRECTORY);
  if (end < 0) {
    return entries;
  }
  const short = (offset) => archive.readUInt16LE(offset);
  const long = (offset) => archive.readUInt32LE(offset);
  let record = long(end + 16);
  for (let left = short(end + 10); left > 0; left--) {
    const nameEnd = record + 46 + short(record + 28);
    const header = long(record + 42);
    const start = header + 30 + short(header + 26) + short(header + 28);
    const stored = archive.subarray(start, start + long(record + 20));
    entries.set(
      archive.toString('utf8', record + 46, nameEnd),
      short(record + 10) === DEFLATED ? zlib.inflateRawSync(stored) : stored,
    );
    record = nameEnd + short(record + 30) + short(record + 32);
  }
  return entries;
}

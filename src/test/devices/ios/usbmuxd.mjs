// usbmuxd, the daemon that lists the iPhones on USB and connects a client to a port of one.
import net from 'node:net';
import {Channel, Closed, decode, encode} from './channel.mjs';

const HEADER_BYTES = 16;
const Result = {OK: 0, BAD_COMMAND: 1, REFUSED: 3};

export function usbmuxd({udid, journal}, lockdown) {
  const iphone = {
    DeviceID: 1,
    MessageType: 'Attached',
    Properties: {DeviceID: 1, ConnectionType: 'USB', SerialNumber: udid},
  };

  async function serve(channel) {
    for (;;) {
      const header = Buffer.from(await channel.read(HEADER_BYTES));
      const request = decode(await channel.read(header.readUInt32LE() - HEADER_BYTES));
      // A reply repeats the request's header, which holds its tag, with another length.
      const reply = (message) => {
        const body = encode(message);
        header.writeUInt32LE(HEADER_BYTES + body.length);
        channel.write(header, body);
      };
      const result = (number) => reply({MessageType: 'Result', Number: number});
      switch (request.MessageType) {
        case 'ListDevices':
          reply({DeviceList: [iphone]});
          break;
        case 'ReadBUID':
          reply({BUID: lockdown.pairRecord.SystemBUID});
          break;
        case 'ReadPairRecord':
          reply({PairRecordData: encode(lockdown.pairRecord)});
          break;
        case 'Connect': {
          const service = lockdown.serviceAt(swapBytes(request.PortNumber));
          result(service ? Result.OK : Result.REFUSED);
          return service?.(channel);
        }
        default:
          journal.unanswered(`usbmuxd ${request.MessageType}`);
          result(Result.BAD_COMMAND);
      }
    }
  }

  return net.createServer(async (socket) => {
    try {
      await serve(new Channel(socket));
    } catch (error) {
      if (!(error instanceof Closed)) {
        journal.unanswered(`usbmuxd: ${error.stack}`);
      }
    }
    socket.end();
  });
}

/** A port's number travels in network order inside a little-endian field. */
function swapBytes(port) {
  return ((port & 0xff) << 8) | (port >> 8);
}

import { connect, isIP, type OnReadOpts, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import type { ISocketFactoryArgs } from 'kafkajs';
import { FETCH_BYTES } from '../cluster.js';

const SIZE_BYTES = 4;
/** Far over any fetch. What a TLS or HTTP server answers reads as a size beyond it. */
const MOST_RESPONSE_BYTES = 256 << 20;
const KEEP_ALIVE_MS = 60_000;
const LEAST_REUSED_BYTES = 64 << 10;
/** A fetch may run over its size by one batch. */
const REUSED_BYTES = 2 * FETCH_BYTES + LEAST_REUSED_BYTES;
const MOST_SPARES = 3;

const spares: ArrayBufferLike[] = [];

/** Lets a later response take a response's memory. V8 answers a stream of large new buffers with full collections. */
export function recycle(memory: ArrayBufferLike): void {
  if (memory.byteLength === REUSED_BYTES && spares.length < MOST_SPARES) spares.push(memory);
}

function roomFor(size: number): Buffer {
  if (size < LEAST_REUSED_BYTES || size > REUSED_BYTES) return Buffer.allocUnsafe(size);
  return Buffer.from(spares.pop() ?? Buffer.allocUnsafeSlow(REUSED_BYTES).buffer, 0, size);
}

/**
 * A socket that gives only whole responses, each read straight into one buffer of its size. Gathering them from pieces
 * would double the garbage, and a response that an outage cuts off would spoil the next socket's.
 */
export function openSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs): Socket {
  const size = Buffer.alloc(SIZE_BYTES);
  let target: Buffer = size;
  let filled = 0;
  const onread: OnReadOpts = {
    buffer: () => target.subarray(filled),
    callback(count): boolean {
      filled += count;
      if (filled < target.length) return true;
      const whole = target;
      [target, filled] = [size, 0];
      if (whole !== size) socket.emit('data', whole);
      else if (size.readUInt32BE() === 0 || size.readUInt32BE() > MOST_RESPONSE_BYTES)
        socket.destroy(new Error("the answer is not in Kafka's protocol"));
      else {
        target = roomFor(SIZE_BYTES + size.readUInt32BE());
        filled = size.copy(target);
      }
      return true;
    },
  };
  const socket: Socket = ssl
    ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl, ...{ onread } }, onConnect)
    : connect({ host, port, onread }, onConnect);
  return socket.setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
}

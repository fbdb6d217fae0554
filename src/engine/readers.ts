import { availableParallelism } from 'node:os';
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from 'node:worker_threads';
import { MOST_THREADS } from '../core/math/heap';
import type { PlainRowReader, RowShape } from '../core/table/plain-rows';
import { plainRowReader } from '../core/table/plain-rows';
import type { Reader } from '../core/table/read-ahead';
import { SHORTEST_SHARED_TEXT, useReaders } from '../core/table/read-ahead';

/** Reading this much, in one file or over a run of edits, takes as long as starting a thread. */
const CHARACTERS_WORTH_A_THREAD = 6e6;
const IDLE_MS = 5000;

let readerPath: string | undefined;
let readers: ReaderThread[] = [];
let characterCount = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** Lets this thread share the reading of tables. Readers start on demand, and end when idle. */
export function enlistReaders(workerPath: string): void {
  readerPath = workerPath;
}

/** Comes before a file is loaded, so that the readers start meanwhile. */
export function expectText(length: number): void {
  if (readerPath === undefined || length < SHORTEST_SHARED_TEXT) return;
  clearTimeout(idleTimer);
  // Beside a huge text, starting again is nothing, and the memory is needed.
  const isHuge = length > 10 * CHARACTERS_WORTH_A_THREAD;
  idleTimer = setTimeout(dismissReaders, isHuge ? 0 : IDLE_MS).unref();
  characterCount += length;
  if (characterCount < CHARACTERS_WORTH_A_THREAD) return;
  while (readers.length < Math.min(MOST_THREADS, availableParallelism()) - 1) {
    readers.push(new ReaderThread(readerPath));
  }
  useReaders(readers);
}

function dismissReaders(): void {
  for (const reader of readers) reader.end();
  [readers, characterCount] = [[], 0];
  useReaders(readers);
}

class ReaderThread implements Reader {
  private readonly port: MessagePort;
  private readonly worker: Worker;

  constructor(workerPath: string) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(workerPath, { workerData: port2, transferList: [port2] });
    // Chunks that a reader does not answer are read without it.
    this.worker.on('error', () => this.end()).unref();
  }

  send(message: RowShape | string): void {
    this.port.postMessage(message);
  }

  receive(): ReturnType<Reader['receive']> {
    return receiveMessageOnPort(this.port);
  }

  end(): void {
    void this.worker.terminate();
  }
}

/** A reader thread's whole life. */
export function serveReading(port: MessagePort): void {
  let read: PlainRowReader;
  port.on('message', (message: RowShape | string) => {
    if (typeof message !== 'string') {
      read = plainRowReader(message);
      return;
    }
    const rows = read(message);
    port.postMessage(rows, rows ? [rows.values.buffer as ArrayBuffer] : []);
  });
}

import binary from '#simd-binary';
import type { Routines } from './routines';

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
const CACHE_LINE_BYTES = 64;
/** SIMD loops run whole vectors, so they may touch a few zeros past an array's end. */
const PADDING_BYTES = 32;

/** That work on one heap, its own included. */
export const MOST_THREADS = 4;

export interface HelperStart {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** From 1. */
  readonly thread: number;
}

type StartHelpers = (heap: Omit<HelperStart, 'thread'>) => void;

let compiled: WebAssembly.Module | undefined;
let startHelpers: StartHelpers | undefined;

/** `start` is to run `help` on other threads. Without them, results are the same but come later. */
export function useHelpers(start: StartHelpers): void {
  startHelpers = start;
}

export function help({ module, memory, thread }: HelperStart): never {
  return routinesOn(module, memory).help(thread);
}

function routinesOn(module: WebAssembly.Module, memory: WebAssembly.Memory): Routines {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Routines;
}

/** WebAssembly memory handed out as a stack, and the SIMD routines that work on it. */
export class Heap {
  readonly simd: Routines;
  // Shared, because growing unshared memory would detach every array handed out so far.
  private readonly memory = new WebAssembly.Memory({
    initial: 1,
    maximum: MAX_PAGES,
    shared: true,
  });
  // The first page holds the module's own tables.
  private top = PAGE_BYTES;
  private untouchedFrom = PAGE_BYTES;
  private isHelped = false;

  constructor() {
    this.simd = routinesOn((compiled ??= new WebAssembly.Module(binary)), this.memory);
  }

  /** For work that is long enough to repay starting a thread. */
  callHelpers(): void {
    if (!this.isHelped) startHelpers?.({ module: compiled!, memory: this.memory });
    this.isHelped = true;
  }

  /** Frees what `work` allocates, so its result must hold no array of this heap. */
  scope<T>(work: () => T): T {
    const top = this.top;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  freeAll(): void {
    this.top = PAGE_BYTES;
  }

  float64(length: number): Float64Array {
    const address = this.zeros(length * 8);
    return new Float64Array(this.memory.buffer, address, length);
  }

  float32(length: number): Float32Array {
    const address = this.zeros(length * 4);
    return new Float32Array(this.memory.buffer, address, length);
  }

  int32(length: number): Int32Array {
    const address = this.zeros(length * 4);
    return new Int32Array(this.memory.buffer, address, length);
  }

  copy(values: Float64Array): Float64Array {
    const copy = this.float64(values.length);
    copy.set(values);
    return copy;
  }

  /** Also writes the headers through which routines find their many arrays. */
  copyIntegers(values: ArrayLike<number>): Int32Array {
    const copy = this.int32(values.length);
    copy.set(values);
    return copy;
  }

  /** The address of memory that holds anything. Pages that are never written cost nothing. */
  reserve(bytes: number): number {
    const address = this.top;
    this.top += Math.ceil((bytes + PADDING_BYTES) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const missing = this.top - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES) + 16);
    this.untouchedFrom = Math.max(this.untouchedFrom, this.top);
    return address;
  }

  private zeros(bytes: number): number {
    const dirtyUntil = this.untouchedFrom;
    const address = this.reserve(bytes);
    this.simd.clear(address, Math.min(this.top, dirtyUntil) - address);
    return address;
  }
}

let scratch: Heap | undefined;

/** Runs `work` on this thread's heap and frees what it allocates. */
export function withHeap<T>(work: (heap: Heap) => T): T {
  const heap = (scratch ??= new Heap());
  return heap.scope(() => work(heap));
}

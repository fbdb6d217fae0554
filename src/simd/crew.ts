// Shares a loop among the threads that have this memory. The caller takes pieces from the front and
// helpers from the back, so it never waits for a helper that has not started, and each thread tends
// to meet the same data again. A piece's result does not depend on who computes it.

/** Past the module's own tables, in the page that the heap leaves alone. */
const CONTROL: usize = 32_768;
/** The pieces that nobody has taken: the first in the low half, and the end in the high half. */
const UNTAKEN = CONTROL;
const UNFINISHED = CONTROL + 4;
const WORK = CONTROL + 8;
const JOB = CONTROL + 12;
const SLEEPERS = CONTROL + 64;
/** A cache line for a job that has no header of its own. */
export const SPARE_JOB = CONTROL + 128;

/** About as long as it takes to wake a thread. */
const SPINS_BEFORE_SLEEP = 200_000;
const NAP_NANOSECONDS = 50_000;

/** Runs `work` for each piece, of under 65,536. `thread` is 0 for the caller. */
export function share(
  work: (job: usize, piece: usize, thread: usize) => void,
  job: usize,
  pieces: usize,
): void {
  if (pieces == 1) return work(job, 0, 0);
  store<u32>(WORK, work.index);
  store<u32>(JOB, <u32>job);
  store<u32>(UNFINISHED, <u32>pieces);
  atomic.store<u32>(UNTAKEN, (<u32>pieces) << 16);
  if (atomic.load<u32>(SLEEPERS)) atomic.notify(UNTAKEN, -1);
  while (takePiece(0));
  for (let spins = 0, left: i32; (left = atomic.load<i32>(UNFINISHED)); spins++) {
    // The helper may have lost its core, and need this one.
    if (spins > SPINS_BEFORE_SLEEP) atomic.wait<i32>(UNFINISHED, left, NAP_NANOSECONDS);
  }
}

/** A helper thread's whole life. Helpers are numbered from 1. */
export function help(thread: usize): void {
  for (let spins = 0; ; spins++) {
    if (takePiece(thread)) spins = 0;
    if (spins < SPINS_BEFORE_SLEEP) continue;
    atomic.add<u32>(SLEEPERS, 1);
    const untaken = atomic.load<u32>(UNTAKEN);
    if (isEmpty(untaken)) atomic.wait<i32>(UNTAKEN, untaken, -1);
    atomic.sub<u32>(SLEEPERS, 1);
    spins = 0;
  }
}

function isEmpty(untaken: u32): bool {
  return (untaken & 0xffff) == untaken >> 16;
}

/** False when there was none left. */
function takePiece(thread: usize): bool {
  const untaken = atomic.load<u32>(UNTAKEN);
  if (isEmpty(untaken)) return false;
  const rest = thread ? untaken - 0x10000 : untaken + 1;
  if (atomic.cmpxchg<u32>(UNTAKEN, untaken, rest) != untaken) return true;
  const piece = <usize>(thread ? rest >> 16 : untaken & 0xffff);
  call_indirect<void>(load<u32>(WORK), <usize>load<u32>(JOB), piece, thread);
  atomic.sub<u32>(UNFINISHED, 1);
  return true;
}

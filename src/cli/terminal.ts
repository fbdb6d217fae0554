import { once } from 'node:events';
import { remediesFor } from '../core/evaluation/remedies';
import type { Notice, Outcome } from '../core/outcome';
import type { Run } from '../engine/session';
import type { Progress } from '../protocol/results';
import { flagsOf } from './flags';

/** Ends a command with one message. */
export class Refused extends Error {
  constructor(readonly problem: Notice) {
    super(problem.message);
  }
}

export function must<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw new Refused(outcome.problem);
}

const HINTS = new Map([
  ['file-exists', '--force'],
  ['undecodable', '--encoding'],
  ['no-label', '--label'],
]);
const CLEAR_LINE = '\r\x1b[K';

/** A file's text must not be able to send commands to the terminal. */
export function printable(text: string): string {
  return text
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(/\p{Cc}/gu, (c) => (c === '\t' ? ' ' : '\uFFFD'));
}

/** A notice, and the flags that deal with it. */
export function withHint(notice: Notice): string {
  const hints = [...remediesFor(notice).map(flagsOf), HINTS.get(notice.code)].filter(Boolean);
  return printable(notice.message + (hints.length > 0 ? ` (Try ${hints.join(' or ')})` : ''));
}

/** Results go to stdout. Refusals go to stderr, and so does progress if that is a terminal. */
export class Terminal {
  private readonly interrupted = new AbortController();

  constructor() {
    process.once('SIGINT', () => this.interrupted.abort());
    // A reader such as `head` has seen enough.
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE') process.exit();
      this.refuse({ code: 'cannot-write', message: `Cannot write the output: ${error.message}.` });
      process.exit(1);
    });
  }

  /** Waits for a step of the work, which Ctrl+C cancels. */
  async step<T>(start: (run: Run) => Promise<Outcome<T>>): Promise<Outcome<T>> {
    const show = (text: string) => process.stderr.isTTY && process.stderr.write(CLEAR_LINE + text);
    const outcome = await start({
      signal: this.interrupted.signal,
      onProgress: (progress) => show(progressLine(progress)),
    });
    show('');
    return outcome;
  }

  async print(pieces: Iterable<string>): Promise<void> {
    process.removeAllListeners('SIGINT');
    for (const piece of pieces)
      if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }

  refuse(problem: Notice): void {
    process.stderr.write(`svm-lens: ${withHint(problem)}\n`);
  }
}

function progressLine({ stage, fraction, secondsLeft }: Progress): string {
  const share = fraction ? ` ${Math.floor(100 * fraction)}%` : '';
  const left = secondsLeft && secondsLeft >= 1 ? `, about ${Math.round(secondsLeft)} s left` : '';
  return `${stage[0].toUpperCase()}${stage.slice(1)}…${share}${left}`;
}

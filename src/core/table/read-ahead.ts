import { type PlainRowReader, plainRowReader, type PlainRows, type RowShape } from './plain-rows';
import { chunkAt } from './records';

/** Another thread. It answers each chunk in turn, or never, if it has died. */
export interface Reader {
  send(message: RowShape | string): void;
  /** Does not wait. */
  receive(): { readonly message: PlainRows | undefined } | undefined;
}

let available: readonly Reader[] = [];

/** Without readers, a table is the same but comes later. */
export function useReaders(readers: readonly Reader[]): void {
  available = readers;
}

interface Task {
  readonly start: number;
  answer?: { readonly message: PlainRows | undefined };
}

/** Enough that a reader is not idle while this thread is busy with a chunk. */
const TASKS_PER_READER = 3;
const MOST_AHEAD = 32;
/** Under a few chunks, there is nothing to share. */
export const SHORTEST_SHARED_TEXT = 300_000;
/** Passing a cell's text between threads costs as much as finding it. */
const LEAST_SHARE_OF_NUMBERS = 2 / 3;

/** By reader, since the answers that an abandoned reading is still owed come first. */
const unanswered = new WeakMap<Reader, Task[]>();

/** Has the coming chunks of a text read on other threads. It never waits for one of them. */
export class ReadAhead {
  private readonly read: PlainRowReader;
  private readonly readers: readonly Reader[];
  private tasks: Task[] = [];
  private frontier = 0;

  constructor(
    private readonly text: string,
    shape: RowShape,
  ) {
    const numberCount = shape.marks.filter((mark) => mark !== undefined).length;
    const isWorthSharing =
      text.length >= SHORTEST_SHARED_TEXT &&
      numberCount >= LEAST_SHARE_OF_NUMBERS * shape.marks.length;
    this.readers = isWorthSharing ? available : [];
    this.read = plainRowReader(shape);
    for (const reader of this.readers) reader.send(shape);
  }

  /** The chunk that starts here, if it is plain rows and they are to be had without waiting. */
  rowsAt(start: number): PlainRows | undefined {
    if (this.readers.length === 0) return undefined;
    // A cell with line breaks has moved the chunks' boundaries.
    if (this.tasks.at(0)?.start !== start) [this.tasks, this.frontier] = [[], start];
    for (;;) {
      for (const reader of this.readers) this.attend(reader);
      if (this.tasks.at(0)?.answer || !this.hasRoom) return this.tasks.shift()?.answer?.message;
      const { task, chunk } = this.nextTask();
      task.answer = { message: this.read(chunk) };
    }
  }

  private get hasRoom(): boolean {
    return this.tasks.length < MOST_AHEAD && this.frontier < this.text.length;
  }

  private attend(reader: Reader): void {
    const owed = unanswered.get(reader) ?? [];
    unanswered.set(reader, owed);
    for (let answer; (answer = reader.receive());) owed.shift()!.answer = answer;
    while (owed.length < TASKS_PER_READER && this.hasRoom) {
      const { task, chunk } = this.nextTask();
      owed.push(task);
      reader.send(chunk);
    }
  }

  private nextTask(): { task: Task; chunk: string } {
    const task = { start: this.frontier };
    const { source, next } = chunkAt(this.text, task.start);
    this.tasks.push(task);
    this.frontier = next;
    return { task, chunk: source };
  }
}

/** The part of VS Code's change event that tells where lines go. Positions are 0-based. */
export interface TextChange {
  readonly range: { readonly start: Place; readonly end: Place };
  readonly text: string;
}

interface Place {
  readonly line: number;
  readonly character: number;
}

/** The lines `first` to `last`, 1-based, became the lines `first` to `newLast`. */
interface Shift {
  readonly first: number;
  readonly last: number;
  readonly newLast: number;
  /** The first line still begins as it did, so it is the same row. */
  readonly keepsFirst: boolean;
  /** The last line only moved. */
  readonly keepsLast: boolean;
}

/** Every look-up walks the edits, so past this many no line is followed. */
const MOST_SHIFTS = 2000;

/** Follows lines through the edits made since a text was read. All lines are 1-based. */
export class LineShifts {
  private readonly shifts: Shift[] = [];

  record(changes: readonly TextChange[]): void {
    for (const { range, text } of changes) {
      if (this.lost) return;
      const { start, end } = range;
      const addedLines = text.split('\n').length - 1;
      const endsAtLineStart = text === '' ? start.character === 0 : text.endsWith('\n');
      const typedAtLineStart = end.line === start.line && end.character === 0 && addedLines === 0;
      this.shifts.push({
        first: start.line + 1,
        last: end.line + 1,
        newLast: start.line + 1 + addedLines,
        keepsFirst: start.character > 0 || typedAtLineStart,
        keepsLast: end.character === 0 && endsAtLineStart,
      });
    }
  }

  /** Where a line of the text that was read is now. */
  current(original: number): number | undefined {
    return this.follow(original, true);
  }

  /** As `current`, but only for a line whose text is untouched. */
  unedited(original: number): number | undefined {
    return this.follow(original, false);
  }

  /** Which line of the text that was read is now here. */
  original(current: number): number | undefined {
    if (this.lost) return undefined;
    let line = current;
    for (let at = this.shifts.length - 1; at >= 0; at--) {
      const { first, last, newLast, keepsFirst, keepsLast } = this.shifts[at];
      if (line > newLast || (line === newLast && keepsLast)) line += last - newLast;
      else if (line > first || (line === first && !keepsFirst)) return undefined;
    }
    return line;
  }

  private follow(original: number, throughEdits: boolean): number | undefined {
    if (this.lost) return undefined;
    let line = original;
    for (const { first, last, newLast, keepsFirst, keepsLast } of this.shifts) {
      if (line > last || (line === last && keepsLast)) line += newLast - last;
      else if (line > first || (line === first && !(keepsFirst && throughEdits))) return undefined;
    }
    return line;
  }

  private get lost(): boolean {
    return this.shifts.length > MOST_SHIFTS;
  }
}

/** Walks forward over a text's lines. As in an editor, CRLF, LF and a lone CR each end one. */
export class LineWalker {
  /** The 1-based line that starts at `start`. */
  line = 1;
  start = 0;
  private nextFeed = -1;
  private nextReturn = -1;

  constructor(private readonly text: string) {}

  /** The offset of the current line's end, before its line break. */
  get end(): number {
    if (this.nextFeed < this.start) this.nextFeed = this.find('\n');
    if (this.nextReturn < this.start) this.nextReturn = this.find('\r');
    return Math.min(this.nextFeed, this.nextReturn);
  }

  moveTo(line: number): this {
    for (; this.line < line; this.line++) {
      const { end } = this;
      this.start = end + (this.text.startsWith('\r\n', end) ? 2 : 1);
    }
    return this;
  }

  private find(character: string): number {
    const offset = this.text.indexOf(character, this.start);
    return offset < 0 ? this.text.length : offset;
  }
}

export function countFilledLines(text: string): number {
  let count = 0;
  for (const lines = new LineWalker(text); lines.start < text.length;) {
    if (lines.end > lines.start) count++;
    lines.moveTo(lines.line + 1);
  }
  return count;
}

export function countOf(character: string, text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf(character, start); at >= 0 && at < end; count++) {
    at = text.indexOf(character, at + 1);
  }
  return count;
}

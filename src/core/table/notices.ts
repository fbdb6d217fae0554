import type { Notice } from '../outcome';
import { formatCount } from '../wording';

const SHOWN_LENGTH = 40;
const NOTICES_PER_CODE = 100;

/** A piece of the user's text, short and on one line, for use in a message. */
export function quoted(text: string): string {
  const shown = text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
  return `"${detached(shown.replace(/\p{Cc}/gu, ' '))}"`;
}

/** A copy. V8 keeps a slice as a view, which would hold the whole file's text in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** Collects notices. Past a hundred of one code, the rest are only counted. */
export class NoticeList {
  private readonly notices: Notice[] = [];
  private readonly tallies = new Map<string, { count: number; last: number }>();

  /** `describe` is not called for a notice that is only counted. */
  add(code: string, describe: () => Omit<Notice, 'code'>): void {
    const tally = this.tallies.get(code) ?? { count: 0, last: 0 };
    this.tallies.set(code, tally);
    if (++tally.count > NOTICES_PER_CODE) return;
    tally.last = this.notices.push({ code, ...describe() }) - 1;
  }

  /** In the order of their lines. */
  list(): Notice[] {
    const notices = [...this.notices];
    for (const { count, last } of this.tallies.values()) {
      if (count <= NOTICES_PER_CODE) continue;
      const more = `There are ${formatCount(count - NOTICES_PER_CODE)} more like this.`;
      notices[last] = { ...notices[last], message: `${notices[last].message} ${more}` };
    }
    return notices.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  }
}

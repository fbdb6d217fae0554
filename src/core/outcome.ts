import type { Choices } from './choices';

/** Something to tell the user about their data. */
export interface Notice {
  /** Stable and kebab-case: scripts and remedies key on it. */
  readonly code: string;
  /** A whole sentence that names the cause, and the line when there is one. */
  readonly message: string;
  /** 1-based. */
  readonly line?: number;
  /** 1-based. */
  readonly column?: number;
  /** A change of choices that removes the cause. */
  readonly remedy?: { readonly title: string; readonly change: Partial<Choices> };
}

/** Bad user data is a value. An exception means a bug. */
export type Outcome<T> = { readonly ok: true; readonly value: T } | Refusal;

export interface Refusal {
  readonly ok: false;
  readonly problem: Notice;
}

export function accept<T>(value: T): Outcome<T> {
  return { ok: true, value };
}

export function refuse(problem: Notice): Refusal {
  return { ok: false, problem };
}

import * as vscode from 'vscode';
import type { Outcome } from '../core/outcome';
import { accept, refuse } from '../core/outcome';
import { withoutLinks } from './plain-text';

/** A button on a notification. */
export interface Offer {
  readonly title: string;
  readonly take: () => unknown;
}

// A notification settles only when it is dismissed, so no command waits for one.

export function inform(message: string, ...offers: Offer[]): void {
  vscode.window.showInformationMessage(withoutLinks(message), ...offers).then(takeOffer);
}

export function complain(message: string, ...offers: Offer[]): void {
  vscode.window.showErrorMessage(withoutLinks(message), ...offers).then(takeOffer);
}

function takeOffer(offer: Offer | undefined): void {
  offer?.take();
}

export function commandOffer(title: string, command: string, ...args: unknown[]): Offer {
  return { title, take: () => vscode.commands.executeCommand(command, ...args) };
}

/** VS Code's file operations throw; the rest of the product passes refusals as values. */
export async function attempt<T>(what: string, act: () => Thenable<T>): Promise<Outcome<T>> {
  try {
    return accept(await act());
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return refuse({ code: 'file-error', message: `Could not ${what}: ${cause}` });
  }
}

/** The value, or undefined once the user has been told why there is none. */
export function valueOrComplain<T>(outcome: Outcome<T>): T | undefined {
  if (outcome.ok) return outcome.value;
  if (outcome.problem.code !== 'cancelled') complain(outcome.problem.message);
  return undefined;
}

export function signed(score: number): string {
  const digits = Math.abs(score).toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${score < 0 ? '−' : '+'}${digits}`;
}

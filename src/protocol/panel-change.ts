import type { Choices } from '../core/choices';
import type { ChoiceChange } from './panel-messages';

/** A message says "back to the guess" with null, since JSON drops undefined. */
export function toChoices(change: ChoiceChange): Partial<Choices> {
  return Object.fromEntries(
    Object.entries(change).map(([key, value]) => [key, value ?? undefined]),
  );
}

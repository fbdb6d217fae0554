import { format } from 'd3-format';
import { formatCount } from '../../src/protocol/shared';

/** At least so many significant digits, with an exponent only where it would be long without. */
export function figure(value: number, digits = 3): string {
  const size = Math.abs(value);
  const isLong = size !== 0 && (size < 1e-4 || size >= 1e7);
  if (isLong) return format(`.${digits - 1}~e`)(value);
  return size >= 10 ** digits ? formatCount(value) : format(`,.${digits}~r`)(value);
}

/** Keeps a name of the user's, perhaps right-to-left, from reordering the words around it. */
export function isolated(name: string): string {
  return /[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name;
}

import { getSystemErrorMap } from 'node:util';
import type { Refusal } from '../core/outcome';
import { refuse } from '../core/outcome';

/** An error of the file system as a refusal. Any other is thrown again. */
export function fileProblem(action: 'read' | 'write', path: string, error: unknown): Refusal {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  if (!cause) throw error;
  return refuse({ code: `cannot-${action}`, message: `Cannot ${action} ${path}: ${cause[1]}.` });
}

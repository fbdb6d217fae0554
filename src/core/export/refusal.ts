import { type Refusal, refuse } from '../outcome';
import { quoted } from '../table/notices';

export function cannotExport(message: string): Refusal {
  return refuse({ code: 'cannot-export', message });
}

/** `fault` ends a sentence that begins with the column's name. */
export function cannotExportColumn(
  column: { name: string; index: number },
  fault: string,
): Refusal {
  const message = `${quoted(column.name)} ${fault}`;
  return refuse({ code: 'cannot-export', message, column: column.index + 1 });
}

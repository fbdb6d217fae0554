import type { Layout } from '../../../src/protocol/panel-state';
import { counted, formatCount, percent } from '../../../src/protocol/shared';
import { isolated } from '../format';
import type { Fitted } from '../host';
import { MARKER_LIMIT } from './paint-points';

/** What a reader must know to take the boundary chart rightly. */
export function captionOf(state: Fitted, layout: Layout): string {
  const { blankRowCount, labels } = layout;
  return [
    viewNote(layout),
    labels.length > MARKER_LIMIT && 'Drawn as density, with a sample of rings and crosses.',
    blankRowCount > 0 && `Not drawn: ${counted(blankRowCount, 'row')} with a blank here.`,
    logisticNote(state, layout),
  ]
    .filter(Boolean)
    .join(' ');
}

function viewNote({ kind, classes, held, heldCount }: Layout): string {
  if (kind === 'score') {
    return classes.length > 2
      ? 'Two classes by their own score. Rings and crosses are of all classes.'
      : 'Each row lies on the side of its prediction; the farthest sit at the edge.';
  }
  if (kind !== 'slice') return '';
  const values = held.map(({ column, value }) => `${isolated(column)} at ${isolated(value)}`);
  const rest = heldCount - held.length;
  const more = rest > 0 ? ` and ${formatCount(rest)} more at typical values` : '';
  return `Holds ${values.join(', ')}${more}. Rows differ, so some cross the line.`;
}

function logisticNote({ plot, heldOut, logisticAccuracy, status }: Fitted, layout: Layout): string {
  if (!plot?.logistic) return '';
  const agrees = `Logistic regression agrees on ${percent(plot.logistic.agreement)} of rows`;
  const line = layout.kind === 'score' ? ' Its line is the nearest that this view allows.' : '';
  if (logisticAccuracy === null || !heldOut || status.validation !== 'done') {
    return `${agrees}.${line}`;
  }
  const [its, ours] = [percent(logisticAccuracy), percent(heldOut.accuracy)];
  return `${agrees}, and gets ${its} of held-out rows right to the SVM’s ${ours}.${line}`;
}

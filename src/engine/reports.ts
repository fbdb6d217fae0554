import { describeFeatures, inFileUnits } from '../core/features/feature-meanings';
import type { Applied, Model, Trained } from '../core/model/model';
import { agreement } from '../core/model/train';
import type { Notice } from '../core/outcome';
import { missingCount } from '../core/table/table';
import type { ColumnReport, Hyperplane, PredictionReport, TableReport } from '../protocol/results';

export function tableReport({ table, task, predictions }: Trained): TableReport {
  const { dialect, rowCount, lines, lastLines } = table;
  const { label, otherLabels, rowClasses } = task;
  const reasons = new Map(task.excluded.map(({ index, reason }) => [index, reason]));
  const columns = table.columns.map((column): ColumnReport => {
    const { name, kind, index } = column;
    const role = index === label.index ? 'label' : reasons.has(index) ? 'excluded' : 'feature';
    return { name, kind, role, reason: reasons.get(index), missingCount: missingCount(column) };
  });
  const { labelledRowCount } = agreement(rowClasses, predictions.classes);
  const notices = [...table.notices, ...task.notices];
  const rows = { rowCount, labelledRowCount, lines, lastLines, rowClasses };
  return { ...rows, dialect, columns, label, otherLabels, notices };
}

export function predictionReport(applied: Applied, notices: readonly Notice[]): PredictionReport {
  const { table, model, rowClasses, predictions } = applied;
  const { dialect, rowCount, lines, lastLines } = table;
  const rows = { rowCount, lines, lastLines, rowClasses, predictions };
  const scored = agreement(rowClasses, predictions.classes);
  return { ...rows, ...scored, dialect, label: model.label, notices };
}

export function hyperplaneOf({ classifier, encoder }: Model): Hyperplane | undefined {
  if (classifier.kind !== 'linear' || classifier.machines.length > 1) return undefined;
  const { bias, weights } = inFileUnits(encoder, classifier.machines[0]);
  return { bias, weights: describeFeatures(encoder).map(({ name }, j) => [name, weights[j]]) };
}

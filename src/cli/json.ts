// Scripts depend on these field names: add to them, and do not rename them.
import type { Notice } from '../core/outcome';
import type { PredictionReport } from '../protocol/results';
import type { Rows } from './rows';
import { formatRows } from './rows';
import type { TrainingResult } from './train';

export function trainingJson(result: TrainingResult): object {
  const { table, hyperplane, validation, timings } = result;
  const { choices, summary } = result.fit;
  return {
    rowCount: table.rowCount,
    labelledRowCount: table.labelledRowCount,
    label: { name: table.label.name, column: table.label.index + 1 },
    classes: table.label.classes,
    features: table.columns.filter(({ role }) => role === 'feature').map(({ name }) => name),
    excluded: table.columns.flatMap(({ name, role, reason }, index) =>
      role === 'excluded' ? [{ name, column: index + 1, reason }] : [],
    ),
    C: summary.C,
    kernel: choices.kernel,
    gamma: summary.gamma,
    degree: choices.kernel === 'poly' ? choices.degree : undefined,
    loss: choices.loss,
    status: summary.status,
    objective: summary.objective,
    lowerBound: summary.lowerBound,
    gap: summary.gap,
    supportVectorCount: summary.supportVectorCount,
    bias: hyperplane?.bias,
    weights: hyperplane && Object.fromEntries(hyperplane.weights),
    accuracy: summary.trainingAccuracy,
    heldOut: validation && {
      accuracy: validation.accuracy,
      balancedAccuracy: validation.balancedAccuracy,
      baseline: validation.baseline,
      recall: validation.recall,
      precision: validation.precision,
      confusion: validation.confusion,
      folds: validation.folds,
      auc: result.auc,
    },
    suspects: validation?.suspects.map((row) => table.lines[row]) ?? [],
    warnings: result.warnings.map(warningJson),
    timings,
  };
}

export function predictionJson(report: PredictionReport): object {
  const { rowCount, labelledRowCount, label, accuracy, notices } = report;
  const warnings = notices.map(warningJson);
  return { rowCount, labelledRowCount, classes: label.classes, accuracy, warnings };
}

function warningJson({ code, message, line, column }: Notice) {
  return { code, message, line, column };
}

export function* jsonOutput(fields: object, rows?: Rows): Generator<string> {
  const json = JSON.stringify(fields);
  if (!rows) {
    yield `${json}\n`;
    return;
  }
  yield `${json.slice(0, -1)},"rows":[`;
  yield* formatRows(rows, ',', (line, prediction, score) =>
    JSON.stringify({ line, prediction, score }),
  );
  yield ']}\n';
}

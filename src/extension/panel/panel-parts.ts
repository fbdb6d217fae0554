import { isDeepStrictEqual } from 'node:util';
import { remediesFor } from '../../core/evaluation/remedies';
import type { HeldOut, PanelState, PanelTable, Status } from '../../protocol/panel-state';
import type { TableReport } from '../../protocol/results';
import { classMarks } from '../marks/class-marks';
import type { DocumentState } from '../state/document-state';
import { differOnlyInC, type TrainedDocument } from '../state/trained-document';

type Parts = { -readonly [Part in keyof PanelState]?: PanelState[Part] };

/** What the panel must be told, now that a document's state is no longer `before`. */
export function changedParts(document: TrainedDocument, before: DocumentState | undefined): Parts {
  const now = document.state;
  const { table, fit, validation, findings, path } = now;
  const parts: Parts = { status: statusOf(document) };
  if (now.fromDisk !== before?.fromDisk) parts.file = fileOf(document);
  if (path !== before?.path) parts.path = path;
  if (table && table !== before?.table) {
    parts.table = panelTable(table);
    parts.hovered = parts.cell = null;
  }

  // After a move of C or an edit, the last assessment stays, dimmed, until the next replaces it.
  const startsOver =
    fit !== before?.fit &&
    !(
      fit &&
      differOnlyInC(fit.choices, before?.fit?.choices) &&
      isDeepStrictEqual(table?.label, before?.table?.label)
    );
  if (fit && fit !== before?.fit) {
    parts.fit = { choices: fit.choices, summary: fit.summary };
    parts.logisticAccuracy = null;
  }
  if (startsOver) parts.heldOut = parts.roc = parts.cell = null;
  if (validation && validation !== before?.validation) parts.heldOut = heldOutOf(now, validation);
  const isSettled = validationOf(now) === 'done' || findings.length > 0;
  if (startsOver || validationOf(now) === 'none' || (findings !== before?.findings && isSettled)) {
    parts.findings = findings;
  }
  return parts;
}

export function fileOf({ uri, name, state }: TrainedDocument): PanelState['file'] {
  return { uri: uri.toString(), name, fromDisk: state.fromDisk };
}

export function statusOf({ state, looksStale }: TrainedDocument): Status {
  const { phase, progress, problem, validationProblem, tuning, tuned } = state;
  const validation = validationOf(state);
  const remedies = problem ? remediesFor(problem) : [];
  const run = { phase, looksStale, progress, problem, remedies };
  return { ...run, validation, validationProblem, tuning, tuned };
}

function validationOf(state: DocumentState): Status['validation'] {
  if (state.validation) return 'done';
  // A refit cancels the folds of the fit before it, and will be followed by its own.
  const isDeferred = state.phase === 'working' && state.validationProblem?.code === 'cancelled';
  return state.validating || isDeferred ? 'pending' : 'none';
}

function panelTable(table: TableReport): PanelTable {
  const { dialect, rowCount, labelledRowCount, columns, label, notices } = table;
  const marks = classMarks(label.classes);
  return { dialect, rowCount, labelledRowCount, columns, label, notices, marks };
}

function heldOutOf(
  { suspects }: DocumentState,
  validation: NonNullable<DocumentState['validation']>,
): HeldOut {
  const { accuracy, balancedAccuracy, baseline, precision, recall, confusion } = validation;
  const quality = { accuracy, balancedAccuracy, baseline, precision, recall, confusion };
  const { folds, notices } = validation;
  return { ...quality, folds, notices, suspectCount: suspects.length };
}

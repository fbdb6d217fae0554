import { setTimeout as pause } from 'node:timers/promises';
import type { Validation } from '../../core/evaluation/results';
import type { Session } from '../../engine/session';
import type { TableReport, Training } from '../../protocol/results';
import type { DocumentState, Suspect } from './document-state';

/** The marks paint first, and a fit in the middle of a drag is gone before its folds start. */
const HEAD_START_MS = 250;

/** What follows each fit in the background: held-out scores, suspects and findings. */
export async function assess(
  session: Session,
  { table, fit }: Training,
  suspectCount: number,
  signal: AbortSignal,
  report: (change: Partial<DocumentState>) => void,
): Promise<void> {
  const reportFindings = async () => {
    const findings = await session.findings({ signal });
    if (findings.ok) report({ findings: findings.value });
  };
  await pause(HEAD_START_MS);
  await reportFindings();
  if (fit.choices.folds === 0) return;

  const outcome = await session.validate({ signal });
  if (!outcome.ok) return report({ validating: false, validationProblem: outcome.problem });
  // A model that gives every row one class would accuse every row of the others.
  const count = fit.summary.onlyClass === undefined ? suspectCount : 0;
  const suspects = await describeSuspects(session, table, outcome.value, count);
  report({ validating: false, validation: outcome.value, suspects });
  await reportFindings();
}

async function describeSuspects(
  session: Session,
  { label, rowClasses }: TableReport,
  { suspects, heldOut }: Validation,
  count: number,
): Promise<Suspect[]> {
  const worst = suspects.slice(0, count);
  if (worst.length === 0) return [];
  const fixes = await session.labelEdits(
    worst.map((row) => ({ row, classIndex: heldOut.classes[row] })),
  );
  // A label that is a number split at a threshold has no class to write in its place.
  if (!fixes.ok) return [];
  return fixes.value
    .map((fix) => ({
      label: label.classes[rowClasses[fix.row]],
      suggestion: label.classes[heldOut.classes[fix.row]],
      heldOutScore: heldOut.scores[fix.row],
      fix,
    }))
    .sort((a, b) => worst.indexOf(a.fix.row) - worst.indexOf(b.fix.row));
}

import type { Choices } from '../choices';
import { classSizes, labelledRows } from '../model/class-rows';
import { KERNEL_ROW_LIMIT, KERNEL_SAMPLE_ROWS } from '../model/limits';
import type { Trained } from '../model/model';
import { formatCount, percent } from '../wording';
import type { KernelTrial } from './kernel-trial';
import { TRIED_KERNEL } from './kernel-trial';
import type { Leak } from './leaks';
import { scoreOf, sum } from './quality';
import type { Finding, Quality, Remedy } from './results';

export interface Evidence {
  readonly trained: Trained;
  readonly choices: Choices;
  readonly leaks: readonly Leak[];
  readonly heldOut?: Quality;
  readonly trial?: KernelTrial;
}

/** A smaller difference between two scores is not worth a finding, however certain. */
const CLEAR_GAIN = 0.05;
/** Below this ratio of class sizes, balancing would change next to nothing. */
const CLEAR_MAJORITY = 1.5;
const IGNORED_RECALL = 0.25;
/** Below this, a held-out score says too little to judge a model or a class by. */
const FEWEST_ROWS = 10;

const BALANCE: Remedy = { title: 'Balance the classes', change: { balanced: true } };
const TUNE: Remedy = { title: 'Find best C', change: {}, tune: true };

/** The most serious first. Of several symptoms of one weak model, only the most telling is given. */
export function findingsOf(evidence: Evidence): Finding[] {
  const sizes = classSizes(evidence.trained.task, labelledRows(evidence.trained.task));
  // A kernel may only be making better use of the leak.
  const curved = evidence.leaks.length > 0 ? undefined : kernelIsBetter(evidence, sizes);
  const weak =
    oneClassPredicted(evidence, sizes) ??
    (curved ? undefined : noBetterThanBaseline(evidence, sizes)) ??
    classIgnored(evidence, sizes);
  const leaks = evidence.leaks.map((leak) => leakFinding(leak, evidence));
  return [stoppedShort(evidence), ...leaks, weak, curved].filter((each) => each !== undefined);
}

export function worthTryingKernel({ kernel, balanced }: Choices, heldOut: Quality): boolean {
  return kernel === 'linear' && scoreOf(heldOut, balanced) <= 1 - CLEAR_GAIN;
}

function stoppedShort({ trained: { fit }, choices }: Evidence): Finding | undefined {
  if (fit.status === 'optimal') return undefined;
  const C = Number((choices.C < 1 ? choices.C * 10 : choices.C / 10).toPrecision(3));
  return {
    code: 'not-optimal',
    message: `The fit stopped short of the optimum, at a relative gap of ${fit.gap.toExponential(1)}.`,
    remedy: choices.scale
      ? { title: `Set C to ${C}`, change: { C } }
      : { title: 'Scale the columns', change: { scale: true } },
  };
}

function leakFinding({ column, byBlankness, accuracy }: Leak, { choices }: Evidence): Finding {
  const { name, index } = column;
  const subject = byBlankness ? `Whether "${name}" is blank` : `"${name}" alone`;
  const include = choices.include?.filter((each) => each !== name && each !== String(index + 1));
  return {
    code: 'label-leak',
    column: index + 1,
    message:
      `${subject} gives the label away in ${percent(accuracy)} of rows. ` +
      'If it is known only after the outcome, the scores are too good.',
    remedy: {
      title: `Leave out "${name}"`,
      change: { include, exclude: [...(choices.exclude ?? []), name] },
    },
  };
}

function oneClassPredicted({ trained, choices }: Evidence, sizes: number[]): Finding | undefined {
  const { onlyClass } = trained.fit;
  if (onlyClass === undefined) return undefined;
  const name = trained.task.label.classes[onlyClass];
  const outnumbers = !choices.balanced && sizes[onlyClass] >= CLEAR_MAJORITY * Math.min(...sizes);
  return {
    code: 'one-class-predicted',
    message: `Every row is predicted as "${name}", so there is no boundary between the classes.`,
    remedy: outnumbers ? BALANCE : moreFreedom(choices, sizes),
  };
}

function noBetterThanBaseline(
  { heldOut, choices }: Evidence,
  sizes: number[],
): Finding | undefined {
  if (!heldOut || sum(sizes) < 2 * FEWEST_ROWS) return undefined;
  const { accuracy, balancedAccuracy, baseline } = heldOut;
  const chance = 1 / sizes.length;
  const balancedError =
    Math.sqrt(sum(sizes.map((size) => (chance * (1 - chance)) / size))) * chance;
  if (accuracy > baseline + 2 * standardError(baseline, sum(sizes))) return undefined;
  if (balancedAccuracy > chance + Math.max(CLEAR_GAIN, 2 * balancedError)) return undefined;
  return {
    code: 'no-better-than-baseline',
    message:
      `Held-out accuracy is ${percent(accuracy)}: not clearly better than the ` +
      `${percent(baseline)} of always answering with the largest class.`,
    remedy: !choices.balanced && baseline > 1.5 * chance ? BALANCE : moreFreedom(choices, sizes),
  };
}

function classIgnored(
  { heldOut, trained, choices }: Evidence,
  sizes: number[],
): Finding | undefined {
  if (!heldOut || choices.balanced) return undefined;
  const { recall } = heldOut;
  const largest = Math.max(...sizes);
  const [ignored] = [...sizes.keys()]
    .filter((k) => sizes[k] >= FEWEST_ROWS && sizes[k] <= largest / 2 && recall[k] < IGNORED_RECALL)
    .sort((a, b) => sizes[b] - sizes[a]);
  if (ignored === undefined) return undefined;
  const name = trained.task.label.classes[ignored];
  const share = recall[ignored] === 0 ? 'none' : `only ${percent(recall[ignored])}`;
  return {
    code: 'class-ignored',
    message: `The model finds ${share} of the held-out rows of class "${name}".`,
    remedy: BALANCE,
  };
}

function kernelIsBetter(
  { trial, heldOut, choices }: Evidence,
  sizes: number[],
): Finding | undefined {
  if (!trial || !heldOut || choices.kernel !== 'linear') return undefined;
  const line = Math.max(trial.linear, scoreOf(heldOut, choices.balanced));
  const needed = Math.max(CLEAR_GAIN, 2 * standardError(line, trial.rowCount));
  if (trial.gaussian < line + needed) return undefined;
  const sample = trial.rowCount < sum(sizes) ? ` on a sample of ${trial.rowCount} rows` : '';
  return {
    code: 'kernel-better',
    message:
      `A curved boundary does clearly better: a Gaussian kernel scores ${percent(trial.gaussian)} ` +
      `held out${sample}, against ${percent(line)} for the line.`,
    remedy: gaussianKernel(sizes),
  };
}

function moreFreedom({ kernel }: Choices, sizes: number[]): Remedy {
  return kernel === 'linear' ? gaussianKernel(sizes) : TUNE;
}

function gaussianKernel(sizes: number[]): Remedy {
  return sum(sizes) > KERNEL_ROW_LIMIT
    ? {
        title: `Use a Gaussian kernel on ${formatCount(KERNEL_SAMPLE_ROWS)} rows`,
        change: { ...TRIED_KERNEL, sampleRows: KERNEL_SAMPLE_ROWS },
      }
    : { title: 'Use a Gaussian kernel', change: TRIED_KERNEL };
}

function standardError(share: number, rowCount: number): number {
  return Math.sqrt((share * (1 - share)) / rowCount);
}

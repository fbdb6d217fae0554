import { greatestIndex, sum } from 'd3-array';
import type { PanelState, Status } from '../../src/protocol/panel-state';
import { counted, percent } from '../../src/protocol/shared';
import { type Fitted, post } from './host';

const STAGES = {
  reading: 'Reading',
  fitting: 'Fitting',
  predicting: 'Predicting',
  validating: 'Cross-validating',
  tuning: 'Finding the best C',
  writing: 'Writing',
};

function activityText({ phase, progress, tuning }: Status): string {
  const stage =
    STAGES[
      tuning ? 'tuning' : (progress?.stage ?? (phase === 'working' ? 'fitting' : 'validating'))
    ];
  const seconds = Math.ceil(progress?.secondsLeft ?? 0);
  if (seconds === 0) return `${stage}…`;
  return `${stage}, about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

/** The file's name, and any work under way. It keeps one height, so that nothing below it moves. */
export function Activity({ state: { file, status, fit } }: { state: PanelState }) {
  const busy = status.phase === 'working' || status.tuning || status.validation === 'pending';
  const fraction = status.progress?.fraction;
  return (
    <header class="activity">
      <h1>{file.name}</h1>
      {/* Keyed, so that each finished fit restarts the wait before it shows. */}
      {busy && (
        <div class="busy" key={fit}>
          <div
            class="progress"
            role="progressbar"
            aria-label={activityText(status)}
            aria-valuenow={fraction === undefined ? undefined : Math.round(fraction * 100)}
            style={fraction === undefined ? {} : { width: `${fraction * 100}%` }}
          />
          <span>{activityText(status)}</span>
          <button class="link" onClick={() => post({ type: 'cancel' })}>
            Cancel
          </button>
        </div>
      )}
    </header>
  );
}

/** The result in one sentence. */
export function Summary({ state }: { state: Fitted }) {
  const { label, rowCount } = state.table;
  return (
    <p class="summary result">
      Predicts{' '}
      <strong>
        <bdi>{label.name}</bdi>
      </strong>{' '}
      for {counted(rowCount, 'row')}: <Score state={state} />
    </p>
  );
}

function Score({ state: { heldOut, status, fit, table } }: { state: Fitted }) {
  if (!heldOut || status.validation === 'none') {
    return (
      <span>
        {percent(fit.summary.trainingAccuracy)} training accuracy.{' '}
        <span class="muted">
          {status.validation === 'pending' ? 'Testing on held-out rows…' : 'No held-out score.'}
        </span>{' '}
        {status.phase === 'current' && status.validationProblem?.code === 'cancelled' && (
          <button class="link" onClick={() => post({ type: 'retrain' })}>
            Test again
          </button>
        )}
      </span>
    );
  }
  const largest = greatestIndex(heldOut.confusion, (counts) => sum(counts)) ?? 0;
  return (
    <span class="held-out" aria-busy={status.validation === 'pending'}>
      <strong class="score">{percent(heldOut.accuracy)}</strong> right on held-out rows, against{' '}
      {percent(heldOut.baseline)} for always guessing “<bdi>{table.label.classes[largest]}</bdi>”.
    </span>
  );
}

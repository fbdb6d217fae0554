import type { PanelState } from '../../src/protocol/panel-state';
import { formatCount } from '../../src/protocol/shared';
import { type Change, post } from './host';
import { Icon } from './icon';

interface Banner {
  readonly severity: 'info' | 'warning' | 'error';
  readonly message: string;
  /** It may be of the fit before, until the held-out scores arrive. */
  readonly ofHeldOut?: boolean;
  readonly actions: readonly (readonly [title: string, run: () => void])[];
}

/** Why the result is not current, and what was found in it, each with its remedy. */
export function Notices({ state, change }: { state: PanelState; change: Change }) {
  return (
    <div class="notices" role="status">
      {[...phaseBanners(state), ...resultBanners(state, change)].map((banner) => (
        <div
          class={`notice ${banner.severity} ${banner.ofHeldOut ? 'held-out' : ''}`}
          aria-busy={banner.ofHeldOut && state.status.validation === 'pending'}
        >
          <Icon name={banner.severity} />
          <p>
            {banner.message}{' '}
            {banner.actions.map(([title, run]) => (
              <button class="link" onClick={run}>
                {title}
              </button>
            ))}
          </p>
        </div>
      ))}
    </div>
  );
}

const applying = ({ title }: { title: string }) =>
  [title, () => post({ type: 'remedy', title })] as const;

function phaseBanners({ status, fit, wanted }: PanelState): Banner[] {
  const retrain = ['Train again', () => post({ type: 'retrain' })] as const;
  const revert = ['Undo the change', () => post({ type: 'revert' })] as const;
  const changed = fit && JSON.stringify(fit.choices) !== JSON.stringify(wanted.choices);
  if (status.phase === 'stale') {
    const message = 'The file has changed since this fit.';
    return [{ severity: 'warning', message, actions: [retrain] }];
  }
  if (status.phase === 'cancelled') {
    const message = fit ? 'Cancelled. This is the fit from before.' : 'Training was cancelled.';
    return [{ severity: 'info', message, actions: changed ? [retrain, revert] : [retrain] }];
  }
  if (status.phase === 'failed' && status.problem) {
    const actions = [...status.remedies.map(applying), changed ? revert : retrain];
    return [{ severity: 'error', message: status.problem.message, actions }];
  }
  return [];
}

function resultBanners({ status, file, fit, findings }: PanelState, change: Change): Banner[] {
  if (!fit || (status.phase !== 'current' && status.phase !== 'working')) return [];
  const banners = findings.map(({ message, remedy }): Banner => {
    return {
      severity: 'warning',
      message,
      ofHeldOut: true,
      actions: remedy ? [applying(remedy)] : [],
    };
  });
  const inform = (message: string, ...actions: Banner['actions']) =>
    banners.push({ severity: 'info', message, actions });

  if (status.tuned) inform('As a search’s best, this score is slightly optimistic.');
  if (fit.choices.sampleRows !== undefined && fit.choices.kernel !== 'linear') {
    inform(`Fitted on a sample of ${formatCount(fit.choices.sampleRows)} rows.`, [
      'Use every row',
      () => change({ sampleRows: null }),
    ]);
  }
  if (file.fromDisk) {
    inform('VS Code hides files this large from extensions, so its rows carry no marks.', [
      'Write predictions',
      () => post({ type: 'command', name: 'writePredictions' }),
    ]);
  }
  return banners;
}

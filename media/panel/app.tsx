import { useEffect, useState } from 'preact/hooks';
import { PaletteProvider } from './charts/palette';
import { CControl } from './controls/c-control';
import { ModelControls } from './controls/model-controls';
import { type Change, post, useHost } from './host';
import { Notices } from './notices';
import { Convergence } from './objective/convergence';
import { Activity, Summary } from './summary';
import { ReadingControls } from './tabs/data';
import { Tabs } from './tabs/tabs';
import type { PanelState } from '../../src/protocol/panel-state';

const PATIENCE_MS = 500;

export function App() {
  const [state, change] = useHost();
  if (state === undefined) return null;
  if (state === null) return <Welcome />;
  return (
    <PaletteProvider>
      <Page key={state.file.uri} state={state} change={change} />
    </PaletteProvider>
  );
}

function Welcome() {
  return (
    <main class="welcome">
      <h1>No trained file</h1>
      <p>
        Open a table and run <strong>Train SVM on this file</strong>. Each row gets a prediction,
        and the decision boundary appears here.
      </p>
      <button class="primary" onClick={() => post({ type: 'command', name: 'openSample' })}>
        Open a sample
      </button>
    </main>
  );
}

function Page({ state, change }: { state: PanelState; change: Change }) {
  const { table, fit, status, wanted } = state;
  const isBehind = useLasting(fit !== null && fit.choices.C !== wanted.choices.C, fit);
  const fitted = table && fit && { ...state, table, fit };
  return (
    <main class="page" data-phase={status.phase} data-stale={status.looksStale || isBehind}>
      <Activity state={state} />
      {fitted && (
        <>
          <Summary state={fitted} />
          <section class="controls" aria-label="Model">
            <CControl C={wanted.choices.C} tuning={status.tuning} change={change} />
            <ModelControls choices={wanted.choices} gamma={fit.summary.gamma} change={change} />
          </section>
        </>
      )}
      <Notices state={state} change={change} />
      {fitted ? (
        <Tabs state={fitted} change={change} />
      ) : status.phase === 'failed' ? (
        <ReadingControls choices={wanted.choices} change={change} />
      ) : (
        status.phase === 'working' && <FirstFit status={status} />
      )}
    </main>
  );
}

/**
 * True once `condition` has held for a while with no new `result`. The host says when a result is
 * stale, but in a busy window its word can be the very thing that is late.
 */
function useLasting(condition: boolean, result: unknown): boolean {
  const [lasted, setLasted] = useState<unknown>();
  useEffect(() => {
    if (!condition) return;
    const timer = setTimeout(() => setLasted(result), PATIENCE_MS);
    return () => {
      clearTimeout(timer);
      setLasted(undefined);
    };
  }, [condition, result]);
  return condition && lasted === result;
}

function FirstFit({ status }: Pick<PanelState, 'status'>) {
  const trace = status.progress?.trace;
  return (
    <div class="first-fit">
      {trace?.length ? (
        <Convergence trace={trace} />
      ) : (
        <p class="placeholder">The boundary appears here when the first fit is done.</p>
      )}
    </div>
  );
}

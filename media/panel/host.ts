import { useLayoutEffect, useState } from 'preact/hooks';
import { toChoices } from '../../src/protocol/panel-change';
import type { ChoiceChange, FromPanel } from '../../src/protocol/panel-messages';
import type { PanelState, ToPanel } from '../../src/protocol/panel-state';

/** What VS Code keeps for the panel while it is hidden, and across a reload. */
interface Kept {
  readonly version: 1;
  readonly tab: string;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  getState(): Kept | undefined;
  setState(state: Kept): void;
};

const vscode = acquireVsCodeApi();

export const post = (message: FromPanel) => vscode.postMessage(message);
export const keptTab = () => vscode.getState()?.tab;
export const keepTab = (tab: string) => vscode.setState({ version: 1, tab });

export type Change = (change: ChoiceChange) => void;

/** A state with a model to show. */
export type Fitted = PanelState & {
  readonly [Part in 'table' | 'fit']: NonNullable<PanelState[Part]>;
};

/** The host's state: undefined until it first answers, and null while no file is trained. */
export function useHost(): [PanelState | null | undefined, Change] {
  const [state, setState] = useState<PanelState | null>();

  useLayoutEffect(() => {
    const receive = ({ data }: MessageEvent<ToPanel>) => setState((old) => applied(old, data));
    window.addEventListener('message', receive);
    post({ type: 'ready' });
    return () => window.removeEventListener('message', receive);
  }, []);

  // A control shows its new value at once, however long the host takes to agree.
  const change: Change = (change) => {
    post({ type: 'change', change });
    setState((old) => {
      if (!old) return old;
      const choices = { ...old.wanted.choices, ...toChoices(change) };
      return { ...old, wanted: { choices, changeCount: old.wanted.changeCount + 1 } };
    });
  };
  return [state, change];
}

function applied(state: PanelState | null | undefined, message: ToPanel) {
  switch (message.type) {
    case 'empty':
      return null;
    case 'show':
      return message.state;
    case 'update': {
      if (!state) return state;
      const next = { ...state, ...message.parts };
      // The echo of an earlier position would pull the slider back under the user's hand.
      const isEcho = next.wanted.changeCount < state.wanted.changeCount;
      return isEcho ? { ...next, wanted: state.wanted } : next;
    }
  }
}

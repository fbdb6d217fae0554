import { useState } from 'preact/hooks';
import { Boundary } from '../boundary/boundary';
import { type Change, type Fitted, keepTab, keptTab } from '../host';
import { Objective } from '../objective/objective';
import { Costs } from './costs';
import { Data } from './data';
import { Quality } from './quality';
import { Weights } from './weights';

interface Props {
  state: Fitted;
  change: Change;
}

function Overview(props: Props) {
  return (
    <>
      <Boundary state={props.state} />
      <Objective {...props} />
    </>
  );
}

const TABS = Object.entries({ Overview, Costs, Quality, Weights, Data });

export function Tabs(props: Props) {
  const [chosen, setChosen] = useState(keptTab);
  const [current, Content] = TABS.find(([name]) => name === chosen) ?? TABS[0];
  const choose = (name: string) => {
    setChosen(name);
    keepTab(name);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const index = TABS.findIndex(([name]) => name === current);
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    const [name] = TABS.at(next % TABS.length)!;
    choose(name);
    document.getElementById(`tab-${name}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {TABS.map(([name]) => (
          <button
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div
        class={`tab ${current.toLowerCase()}`}
        role="tabpanel"
        aria-labelledby={`tab-${current}`}
      >
        <Content {...props} />
      </div>
    </>
  );
}

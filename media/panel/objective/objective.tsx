import { counted, formatCount } from '../../../src/protocol/shared';
import { figure } from '../format';
import type { Change, Fitted } from '../host';
import { Convergence } from './convergence';
import { Path } from './path';

export function Objective({ state, change }: { state: Fitted; change: Change }) {
  const { summary, choices } = state.fit;
  const { C, loss, penalty, objective, gap, status } = summary;
  const live = state.status.phase === 'working' ? state.status.progress?.trace : undefined;
  const classCount = state.table.label.classes.length;
  const isHinge = choices.loss === 'hinge';
  // B is ½‖θ‖², for a kernel too, and the margin is 2 / ‖θ‖.
  const hasMargin = isHinge && classCount === 2 && summary.onlyClass === undefined && penalty > 0;
  const facts = [
    status === 'optimal' ? 'Proved optimal' : `Stopped short, gap ${figure(gap, 2)}`,
    isHinge && counted(summary.supportVectorCount, 'support vector'),
    hasMargin && `margin ${figure(Math.sqrt(2 / penalty))} wide`,
    classCount > 2 && `summed over ${formatCount((classCount * (classCount - 1)) / 2)} pairs`,
  ];
  return (
    <section class="objective" aria-label="Objective" data-live={Boolean(live?.length)}>
      <div class="objective-text result">
        <p class="formula">
          <abbr title="The objective that training minimises">J</abbr> = C·
          <abbr title="The sum of the rows’ costs">A</abbr> +{' '}
          <abbr title="½‖θ‖², which is small when the margin is wide">B</abbr> = {figure(C, 4)} ×{' '}
          {figure(loss, 4)} + {figure(penalty, 4)} = <strong>{figure(objective, 4)}</strong>
        </p>
        <p class="muted" title={`J is within a relative ${figure(gap, 2)} of its lower bound`}>
          {facts.filter(Boolean).join(' · ')}
        </p>
      </div>
      <Convergence trace={live?.length ? live : summary.trace} />
      <Path state={state} change={change} />
    </section>
  );
}

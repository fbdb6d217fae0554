import type { RowDetails } from '../../../src/protocol/panel-state';
import { percent } from '../../../src/protocol/shared';
import type { Frame } from '../charts/frame';
import { figure, isolated } from '../format';
import type { Scene } from './boundary-spec';

const WIDTH = 270;
const GAP = 14;

interface Props {
  scene: Scene;
  frame: Frame;
  point: number;
  details: RowDetails;
}

export function RowTip({ scene, frame, point, details }: Props) {
  const { layout, plot } = scene;
  const { line, text, score, explanation } = details;
  const [label, prediction] = [layout.labels[point], plot.predictions[point]];
  const places = scene.placesIn(frame);
  const [x, y] = [places.x[point], places.y[point]];
  const style = {
    width: `${WIDTH}px`,
    left: `${Math.max(0, Math.min(x - WIDTH / 2, frame.width - WIDTH))}px`,
    ...(y > frame.height / 2 ? { bottom: `${frame.height - y + GAP}px` } : { top: `${y + GAP}px` }),
  };
  const facts = [
    `score ${figure(score)}`,
    explanation?.probability !== undefined && `probability ${percent(explanation.probability)}`,
    explanation?.cost !== undefined && `cost ${figure(explanation.cost)}`,
    plot.supportVectors[point] === 1 && 'support vector',
  ];
  const pushes = (explanation?.pushes ?? []).slice(0, 3).map(({ feature, amount }) => {
    return `${isolated(feature)} ${amount > 0 ? '+' : ''}${figure(amount, 2)}`;
  });
  return (
    <div class="tip" role="tooltip" style={style}>
      <p>
        <strong>{line === undefined ? 'Deleted row' : `Line ${line}`}</strong>: predicted{' '}
        <bdi>{layout.classes[prediction]}</bdi>
        {label < 0 && ', no label'}
        {label >= 0 && label !== prediction && (
          <span class="wrong">
            , but labelled <bdi>{layout.classes[label]}</bdi>
          </span>
        )}
      </p>
      {text && <code>{text}</code>}
      <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
      {pushes.length > 0 && <p class="muted">pushed by {pushes.join(', ')}</p>}
    </div>
  );
}

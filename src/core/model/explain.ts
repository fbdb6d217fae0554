import { describeFeatures, unseenValues } from '../features/feature-meanings';
import { hingeCost, logisticCost } from '../math/costs';
import { forEachFeature } from '../math/design';
import type { Applied, RowExplanation } from './model';
import { margin, pairIndex } from './pairs';
import { givesProbabilities, machineScores, probabilityOfScore } from './predict';

const MOST_PUSHES = 5;

/** Explains rows one at a time. Naming the features is slow on wide tables, so it is done once. */
export function explainer(applied: Applied): (row: number) => RowExplanation {
  const { table, design, model, rowClasses, predictions } = applied;
  const { classifier, encoder, choices, label } = model;
  const costAt = choices.loss === 'hinge' ? hingeCost : logisticCost;
  const classCount = label.classes.length;
  const features = describeFeatures(encoder);

  return (row) => {
    const z = machineScores(classifier, design, Int32Array.of(row)).map(([score]) => score);
    const rivalsOf = (own: number) =>
      [...label.classes.keys()]
        .filter((other) => other !== own)
        .map((other) => {
          const machine = pairIndex(own, other, classCount);
          return { other, machine, lead: margin(z[machine], own, other) };
        });
    const costOf = (own: number) =>
      rivalsOf(own).reduce((total, { lead }) => total + costAt(lead), 0);

    const pushes: { feature: string; amount: number }[] = [];
    if (classifier.kind === 'linear') {
      const own = classCount === 2 ? 1 : predictions.classes[row];
      const nearest = rivalsOf(own).reduce((a, b) => (b.lead < a.lead ? b : a));
      const { weights } = classifier.machines[nearest.machine];
      forEachFeature(design, row, (feature, value) => {
        const amount = margin(weights[feature] * value, own, nearest.other);
        if (amount !== 0) pushes.push({ feature: features[feature].name, amount });
      });
    }
    return {
      cost: rowClasses[row] >= 0 ? costOf(rowClasses[row]) : undefined,
      probability: givesProbabilities(model) ? probabilityOfScore(z[0]) : undefined,
      pushes: pushes.sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount)).slice(0, MOST_PUSHES),
      unseenValues: unseenValues(encoder, table, row),
    };
  };
}

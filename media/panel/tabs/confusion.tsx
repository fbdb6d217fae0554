import { sum } from 'd3-array';
import type { CellRows } from '../../../src/protocol/panel-state';
import { counted, formatCount } from '../../../src/protocol/shared';
import { usePalette } from '../charts/palette';
import { post } from '../host';
import { IconButton } from '../icon';
import { saveConfusionImage } from './confusion-image';

interface Props {
  classes: readonly string[];
  /** `counts[label][prediction]`. */
  counts: readonly (readonly number[])[];
  cell: CellRows | null;
}

export function Confusion({ classes, counts, cell }: Props) {
  const palette = usePalette();
  const button = (label: number, prediction: number, total: number) => {
    const rows = counts[label][prediction];
    if (rows === 0) return <span class="muted">0</span>;
    const name = `${counted(rows, 'row')} labelled ${classes[label]}, predicted ${classes[prediction]}`;
    return (
      <button
        class={label === prediction ? 'right' : 'wrong'}
        style={{ '--share': Math.sqrt(rows / total) }}
        title={name}
        aria-label={name}
        aria-pressed={cell?.label === label && cell.prediction === prediction}
        onClick={() => post({ type: 'listCell', label, prediction })}
      >
        {formatCount(rows)}
      </button>
    );
  };
  return (
    <section class="chart">
      <div class="chart-head">
        <h2 id="confusion">Confusion matrix</h2>
        <IconButton
          icon="save"
          title="Save “Confusion matrix” as an image"
          onClick={() => saveConfusionImage(classes, counts, palette)}
        />
      </div>
      <div class="scrolls">
        <table class={`confusion ${classes.length > 5 ? 'many' : ''}`} aria-labelledby="confusion">
          <thead>
            <tr>
              <td />
              <th colSpan={classes.length} class="muted">
                predicted
              </th>
            </tr>
            <tr>
              <th class="muted">labelled</th>
              {classes.map((name) => (
                <th scope="col" title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {classes.map((name, label) => {
              const total = sum(counts[label]);
              return (
                <tr>
                  <th scope="row" title={name}>
                    {name}
                  </th>
                  {classes.map((_, prediction) => (
                    <td>{button(label, prediction, total)}</td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {cell ? (
        <RowList cell={cell} total={counts[cell.label][cell.prediction]} />
      ) : (
        <p class="muted small">Choose a cell to list its rows.</p>
      )}
    </section>
  );
}

function RowList({ cell: { rows }, total }: { cell: CellRows; total: number }) {
  return (
    <>
      <p class="muted small">
        {rows.length < total && `The first ${formatCount(rows.length)} of `}
        {counted(total, 'row')}, by line:
      </p>
      <ul class="rows" aria-label="Rows of the chosen cell">
        {rows.map(({ row, line, text }) => (
          <li>
            <button onClick={() => post({ type: 'revealRow', row })}>
              <span class="line">{line ?? 'deleted'}</span>
              <code>{text}</code>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

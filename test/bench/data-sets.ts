import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chooseTask } from '../../src/core/features/choose-task';
import { labelledRows } from '../../src/core/model/class-rows';
import { TrainingSet } from '../../src/core/model/training-set';
import { featureCount, forEachFeature } from '../../src/core/math/design';
import { readTable } from '../../src/core/table/read-table';
import { numericTable, textTable, writeTable } from './generate';

const scratch = mkdtempSync(path.join(tmpdir(), 'svm-lens-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function must(outcome) {
  if (!outcome.ok) throw new Error(outcome.problem.message);
  return outcome.value;
}

/** A CSV file, and on demand its encoded features as files that the peers read. */
export class DataSet {
  private facts;

  constructor(
    readonly name: string,
    private readonly source: string | (() => object),
  ) {}

  static numeric(name, shape) {
    return new DataSet(name, () => numericTable(shape));
  }

  static text(name, shape) {
    return new DataSet(name, () => textTable(shape));
  }

  /** Files, and the CSV files of folders. */
  static find(paths: string[]) {
    const inFolder = (folder) =>
      readdirSync(folder)
        .filter((name) => name.endsWith('.csv'))
        .map((name) => path.join(folder, name));
    const files = paths.flatMap((each) => (statSync(each).isDirectory() ? inFolder(each) : each));
    return files.map((file) => new DataSet(path.parse(file).name, path.resolve(file)));
  }

  get file() {
    if (typeof this.source === 'string') return this.source;
    if (!existsSync(`${this.stem}.csv`)) writeTable(`${this.stem}.csv`, this.source());
    return `${this.stem}.csv`;
  }

  get encoded() {
    return (this.facts ??= this.encode());
  }

  private get stem() {
    return path.join(scratch, this.name.replace(/\W+/g, '-'));
  }

  private encode() {
    const table = must(readTable(readFileSync(this.file, 'utf8'), {}));
    const task = must(chooseTask(table, {}));
    const rows = labelledRows(task);
    const { design, defaultGamma } = new TrainingSet(table, task, rows, true);
    const perRow = design.denseCount + design.categories.length;
    const values = new Float64Array(rows.length * perRow + design.sparse.values.length);
    const columns = new Int32Array(values.length);
    const starts = new Int32Array(rows.length + 1);
    let end = 0;
    rows.forEach((row, i) => {
      forEachFeature(design, row, (feature, value) => {
        columns[end] = feature;
        values[end++] = value;
      });
      starts[i + 1] = end;
    });
    const labels = rows.map((row) => task.rowClasses[row]);
    const arrays = {
      values: values.subarray(0, end),
      columns: columns.subarray(0, end),
      starts,
      labels,
    };
    for (const [name, array] of Object.entries(arrays))
      writeFileSync(`${this.stem}.${name}`, array);
    return {
      stem: this.stem,
      rows: rows.length,
      features: featureCount(design),
      classes: task.label.classes.length,
      isText: design.sparse.featureCount > 0,
      isNumeric: featureCount(design) === design.denseCount,
      labelColumn: task.label.index,
      hasHeader: table.dialect.headerLine !== undefined,
      gamma: defaultGamma,
    };
  }
}

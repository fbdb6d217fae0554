import type { SavedModel } from '../model/saved';
import { collection, text } from './python-literals';

/** The script's `read_table`, which gives a DataFrame of cells indexed by line. */
export function tableReader(model: SavedModel, codec: string): string[] {
  const columns = model.dialect.headerLine === undefined ? byPosition(model) : byName(model);
  const rejoin = model.encoder.texts.length === 1 ? [REJOIN] : [];
  return [recordReader(model, codec), ...rejoin, ...columns];
}

const REJOIN = `def rejoin(cells, width, at):
    """Puts a sentence back together that was typed with commas and without quotes."""
    if len(cells) <= width or not cells[-1]:
        return cells
    end = at + len(cells) - width + 1
    return [*cells[:at], " ".join(cells[at:end]), *cells[end:]]`;

function recordReader({ dialect, origin }: SavedModel, codec: string): string {
  const lines = dialect.delimiter === ' ' ? 'line.expandtabs(1)' : 'line';
  return String.raw`def read_records(path):
    """The cells of each record that is not blank, by the line on which it starts."""
    csv.field_size_limit(2**31 - 1)
    records, start = {}, 1
    with open(path, encoding=${text(codec)}, errors="replace") as file:
        lines = [re.sub("[\ufeff\u200b\u200e\u200f\u202a-\u202e]", "", ${lines}) for line in file]
    reader = csv.reader([*lines, ""], delimiter=${text(dialect.delimiter)}, quotechar=${text(dialect.quote)}, skipinitialspace=True)
    for cells in reader:
        if any(cell.strip() for cell in cells):
            records[start] = [cell.strip() for cell in cells]
        start = reader.line_num + 1
    if cells:  # The empty line that was added at the end fell inside quotes.
        sys.exit(f"{path} has an unclosed quote in the record on line {max(records)}.")
${skipping(origin)}    return records`;
}

/** Line numbers hold only for the training file, and only while it has the same lines. */
function skipping(origin: SavedModel['origin']): string {
  if (!origin?.skipped) return '';
  const { lines, lastRecordLine } = origin.skipped;
  const isSameFile = origin.file ? 'Path(path).name == Path(FILE).name and ' : '';
  return `    if ${isSameFile}max(records, default=0) == ${lastRecordLine}:
        # Titles, notes and totals in the training file.
        for line in [${lines.join(', ')}]:
            records.pop(line, None)
`;
}

function byPosition({ label, encoder }: SavedModel): string[] {
  const columns = [...encoder.numbers, ...encoder.categories, ...encoder.texts, label];
  const { texts, columnCount } = encoder;
  const cells = texts.length === 1 ? `rejoin(cells, ${columnCount}, ${texts[0].index})` : 'cells';
  const positions = columns.map(({ name, index }) => `${text(name)}: ${index}`);
  return [
    collection('POSITIONS', positions, '{}'),
    `def read_table(path):
    records = read_records(path)
    rows = [${cells} for cells in records.values()]
    table = pd.DataFrame(rows, index=list(records)).fillna("")
    if table.shape[1] <= max(POSITIONS.values()):
        sys.exit(f"{path} has too few columns.")
    return pd.DataFrame({name: table[position] for name, position in POSITIONS.items()})`,
  ];
}

function byName({ label, encoder }: SavedModel): string[] {
  const { texts } = encoder;
  const cells =
    texts.length === 1 ? `rejoin(cells, len(names), names.index(${text(texts[0].name)}))` : 'cells';
  return [
    `def column_names(header):
    """An unnamed column is called Column 3, and a second column a is called a (2)."""
    header = [re.sub("^# (?!of )", "", header[0]), *header[1:]]
    names, copies = [], Counter()
    for position, cell in enumerate(header + [""] * (${encoder.columnCount} - len(header)), 1):
        name = " ".join(cell.split()) or f"Column {position}"
        copies[name] += 1
        names.append(name if copies[name] == 1 else f"{name} ({copies[name]})")
    return names`,
    `def read_table(path):
    """The rows under the header, which is the first record that names every column."""
    records = read_records(path)
    needed = {*READERS, LABEL}
    start = next((n for n, cells in records.items() if needed <= {*column_names(cells)}), None)
    if start is None:
        sys.exit(f"{path} has no header with these columns: {sorted(needed)}")
    header = records[start]
    rows = {n: cells for n, cells in records.items() if n > start and cells != header}
    # R leaves the row names out of the header, and NumPy starts it with a #.
    shift = len(next(iter(rows.values()), header)) - len(header)
    if abs(shift) == 1 and column_names(header).index(LABEL) + shift == ${label.index}:
        header = ["", *header] if shift == 1 else header[1:]
    names = column_names(header)
    named = [dict(zip(names, ${cells})) for cells in rows.values()]
    return pd.DataFrame(named, index=list(rows), columns=list(needed)).fillna("")`,
  ];
}

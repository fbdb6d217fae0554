import { detached } from './notices';

/** The name of a column that the file leaves unnamed. */
export function positionalName(index: number): string {
  return `Column ${index + 1}`;
}

/** One name for each column, never empty and never the same twice: `a`, `a (2)`, `Column 3`. */
export function columnNames(cells: readonly string[], count: number): string[] {
  const wanted = Array.from(
    { length: count },
    (_, j) => detached((cells.at(j) ?? '').replace(/\s+/g, ' ')) || positionalName(j),
  );
  const written = new Set(wanted);
  const copies = new Map<string, number>();
  return wanted.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && written.has(`${name} (${copy})`)) copy++;
    copies.set(name, copy);
    return copy > 1 ? `${name} (${copy})` : name;
  });
}

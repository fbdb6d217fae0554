/** The manifest contributes this many colours, `svmLens.class0` onwards. More classes reuse them. */
const CLASS_COLOUR_COUNT = 10;

const LONGEST_MARK = 3;

export function classColourId(classIndex: number): string {
  return `svmLens.class${classIndex % CLASS_COLOUR_COUNT}`;
}

/** What stands for each class at the start of a row: 0 and 1 for two, else short and distinct. */
export function classMarks(classes: readonly string[]): string[] {
  if (classes.length === 2) return ['0', '1'];
  const graphemes = new Intl.Segmenter();
  const names = classes.map((name) =>
    Array.from(graphemes.segment(name.trim()), ({ segment }) => segment),
  );
  const isShort = (name: readonly string[]) => name.length <= LONGEST_MARK;
  const taken = new Set(names.filter(isShort).map((name) => name.join('')));
  const skipped = sharedWordsLength(names.filter((name) => !isShort(name)));
  return names.map((name) => {
    if (isShort(name)) return name.join('');
    let mark = name.slice(skipped, skipped + LONGEST_MARK).join('');
    for (let number = 2; taken.has(mark); number++) mark = `${name[skipped]}${number}`;
    taken.add(mark);
    return mark;
  });
}

/** Leading words that every name has, like `Iris-`, tell none apart. */
function sharedWordsLength(names: readonly string[][]): number {
  let length = 0;
  const isShared = (at: number) =>
    names.every((name) => at < name.length - 1 && name[at] === names[0][at]);
  for (let at = 0; names.length > 1 && isShared(at); at++) {
    if (/[^\p{L}\p{N}]/u.test(names[0][at])) length = at + 1;
  }
  return length;
}

import type { CategoryEncoding } from '../features/category-encoding';
import type { Encoder } from '../features/encoder';
import type { NumberEncoding } from '../features/number-encoding';
import type { Label } from '../features/task';
import { areBooleans, foldCase, levelKey, levelSpellings } from '../table/levels';
import { isMissing, MISSING_WORDS } from '../table/missing';
import { collection, text } from './python-literals';

/** Python functions that read one cell as core/table does. Each uses only those above it. */
const DEFINITIONS = {
  MISSING: collection('MISSING', MISSING_WORDS.map(text), '{}'),

  number: `def number(cell):
    """Digits with a decimal point or comma. Anything else is missing."""
    found = re.fullmatch(r"[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?", cell)
    value = float(cell.replace(",", ".")) if found else math.nan
    return value if math.isfinite(value) else math.nan`,

  formatted_number: String.raw`def formatted_number(cell, decimal="."):
    """A number as a spreadsheet shows it: 1,234.5 or $12 or 12% or (40) or 3 kg."""
    cell = "".join(str(unicodedata.decimal(letter, letter)) for letter in cell)
    cell = " ".join(cell.translate(str.maketrans("\u066b\u066c’\u060c−–", ".'',--")).split())
    found = re.fullmatch(
        r"([^\d<>~]{0,7}?)((?:(?<![A-Za-z])[.,])?\d[\d.,' ]*)([eE][-+]?\d+)?(m2|(?:[^\W\d]|/){7,11}|\D{0,6})", cell
    )
    if not found:
        return math.nan
    before, digits, exponent, after = found.groups("")
    sign = "-" if "-" in before + after or "(" in before else ""
    for point, comma in (".,", ",.") if decimal == "." else (",.", ".,"):
        grouped = r"[1-9]\d?\d?(?:[%s' ]\d\d\d?)*[%s' ]\d\d\d" % (comma, comma)
        parts = re.fullmatch(r"(\d*|%s)(?:[%s](\d*))?" % (grouped, point), digits.strip())
        if parts:
            return number(sign + re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "") + exponent)
    return math.nan`,

  days: String.raw`def days(cell, day_first=False):
    """A date or time as days since 1970. No zone means UTC."""
    start = datetime(1970, 1, 1, tzinfo=timezone.utc)
    if not re.search(r"\d", cell):
        return math.nan
    day_first = day_first and not cell[:4].isdigit()
    try:
        moment = parse_date(cell, dayfirst=day_first, default=start)
    except (ValueError, OverflowError):
        print("Not a date that this script can read, so missing:", ascii(cell), file=sys.stderr)
        return math.nan
    return (moment - start).total_seconds() / 86400`,

  fold: String.raw`def fold(cell):
    """Lower case, with one form for letters that keyboards write in two ways."""
    return unicodedata.normalize("NFKC", cell).lower().translate({0x64A: 0x6CC, 0x643: 0x6A9})`,

  code: `def code(cell, keep=()):
    """A category in which case matters. All missing values are one level."""
    return "" if cell.lower() in MISSING and cell not in keep else cell`,

  category: `def category(cell, keep=()):
    """A category in any case, with or without a full stop."""
    value = fold(code(cell, keep))
    return value[:-1] if value.endswith(".") and value[-2:-1].isalpha() else value`,

  boolean: `${collection('YES', levelSpellings('yes', 'boolean').map(text), '{}')}
${collection('NO', levelSpellings('no', 'boolean').map(text), '{}')}


def boolean(cell):
    value = category(cell)
    if value in YES or number(value) == 1:
        return "true"
    return "false" if value in NO or number(value) == 0 else value`,

  words: `def words(cell):
    """Runs of letters and digits, in any script."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in cell)
    return "".join(kept).split()`,
};

type Definition = keyof typeof DEFINITIONS;

const NEEDS: Partial<Record<Definition, readonly Definition[]>> = {
  formatted_number: ['number'],
  code: ['MISSING'],
  category: ['code', 'fold'],
  boolean: ['category', 'number'],
};

/** Gives the Python that reads each column, and remembers which definitions that takes. */
export class CellReaders {
  private readonly used = new Set<Definition>();

  get definitions(): string[] {
    const all = Object.entries(DEFINITIONS) as [Definition, string][];
    return all.filter(([name]) => this.used.has(name)).map(([, source]) => source);
  }

  use(name: Definition, option?: string): string {
    this.used.add(name);
    for (const needed of NEEDS[name] ?? []) this.use(needed);
    return option ? `partial(${name}, ${option})` : name;
  }

  number({ kind, spelling }: Pick<NumberEncoding, 'kind' | 'spelling'>): string {
    if (kind === 'date') return this.use('days', spelling.dayFirst ? 'day_first=True' : undefined);
    if (spelling.plain) return this.use('number');
    return this.use('formatted_number', spelling.decimal === ',' ? 'decimal=","' : undefined);
  }

  category({ folding, levels, pooled }: Omit<CategoryEncoding, 'name' | 'index' | 'hasMissing'>) {
    if (folding === 'boolean') return this.use('boolean');
    const kept = [...levels, ...pooled].filter(isMissing).map(text);
    const option = kept.length > 0 ? `keep=[${kept.join(', ')}]` : undefined;
    return this.use(folding === 'exact' ? 'code' : 'category', option);
  }

  /** The label's reader, and what it returns for each class. */
  label({ classes, threshold }: Label, { numbers }: Encoder): { reader: string; keys: string[] } {
    const isBoolean =
      classes.length === 2 && (areBooleans(classes) || /^(0,1|1,0)$/.test(classes.join()));
    const areNumbers = classes.every((name) => String(Number(name)) === name && isFinite(+name));
    if (threshold !== undefined || (areNumbers && !isBoolean)) {
      // A model does not record how its label was spelled, but single digits need no separators.
      const plain = classes.every((name) => name.length === 1);
      const decimal = numbers.some(({ spelling }) => spelling.decimal === ',') ? ',' : '.';
      const spelling = { decimal, dayFirst: false, plain } as const;
      return { reader: this.number({ kind: 'number', spelling }), keys: [...classes] };
    }
    const caseMatters = new Set(classes.map(foldCase)).size < classes.length;
    const folding = caseMatters ? 'exact' : isBoolean ? 'boolean' : 'case';
    const keys = classes.map((name) => text(levelKey(name, folding)));
    return { reader: this.category({ folding, levels: classes, pooled: [] }), keys };
  }
}

/** What differs between databases. A user's text reaches a query through these alone. */
export interface Syntax {
  readonly name: (name: string) => string;
  readonly text: (value: string) => string;
  readonly textType: string;
  readonly numberType: string;
  /** The operator that tests a regular expression. */
  readonly matches: string;
  /** What no quoting can keep in a name. */
  readonly unsafeInName: RegExp;
}

const enclose = (quote: string) => (value: string) =>
  quote + value.replaceAll(quote, quote + quote) + quote;

export const SYNTAXES = {
  standard: {
    name: enclose('"'),
    text: enclose("'"),
    textType: 'VARCHAR',
    numberType: 'DOUBLE PRECISION',
    matches: '~',
    unsafeInName: /\0/,
  },
  // Spark replaces ${…} with its settings before it parses a query, even inside quotes.
  spark: {
    name: enclose('`'),
    text: (value) => `'${value.replace(/[\\']/g, '\\$&').replaceAll('${', '$\\u007B')}'`,
    textType: 'STRING',
    numberType: 'DOUBLE',
    matches: 'RLIKE',
    unsafeInName: /\0|\$\{/,
  },
} satisfies Record<string, Syntax>;

/** With an exponent a literal is a double. Without one it is a decimal, whose sums can overflow. */
export function double(value: number): string {
  return String(value).includes('e') ? String(value) : `${value}e0`;
}

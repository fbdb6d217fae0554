const LINE_WIDTH = 100;

/** A user's text reaches a script through this alone, and never stands in a comment. */
export function text(value: string): string {
  // What an editor would hide or reorder is spelled out.
  return JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => {
    return `\\U${character.codePointAt(0)!.toString(16).padStart(8, '0')}`;
  });
}

/** `name = [items]`, wrapped to the width of a page. */
export function collection(name: string, items: readonly string[], [open, close] = '[]'): string {
  const oneLine = `${name} = ${open}${items.join(', ')}${close}`;
  if (oneLine.length <= LINE_WIDTH) return oneLine;
  const lines = [];
  let line = '   ';
  for (const item of items) {
    if (line.trim() && line.length + item.length + 2 > LINE_WIDTH) {
      lines.push(line);
      line = '   ';
    }
    line += ` ${item},`;
  }
  return [`${name} = ${open}`, ...lines, line, close].join('\n');
}

const CODECS: readonly (readonly [RegExp, string])[] = [
  [/^(utf8(bom)?|ascii)$/, 'utf-8'],
  [/^utf(16|32)(le|be)$/, 'utf-$1-$2'],
  [/^utf(16|32)$/, 'utf-$1'],
  [/^(?:windows|cp|ibm)(\d+)$/, 'cp$1'],
  [/^iso8859(\d+)$/, 'iso8859-$1'],
  [/^koi8([rut])$/, 'koi8-$1'],
  [/^shiftjis$/, 'cp932'],
  [/^euckr$/, 'cp949'],
  [/^(eucjp|gbk|gb2312|gb18030|big5|big5hkscs|macroman|latin1)$/, '$1'],
];

/** Python's name for an encoding as VS Code or iconv names it. */
export function codecOf(encoding: string): string | undefined {
  const key = encoding.toLowerCase().replace(/[^a-z\d]/g, '');
  const found = CODECS.find(([pattern]) => pattern.test(key));
  return found && key.replace(...found);
}

// npm run bench -- [--only linear,kernel] [FOLDER or FILE ...]
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { DataSet } from './data-sets';
import { sections } from './sections';

async function main() {
  const { values, positionals } = parseArgs({
    options: { only: { type: 'string' } },
    allowPositionals: true,
  });
  const all = sections(DataSet.find(positionals));
  const names = values.only?.split(',') ?? Object.keys(all);
  const unknown = names.find((name) => !(name in all));
  if (unknown)
    throw new Error(`No section "${unknown}". There are: ${Object.keys(all).join(', ')}.`);
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  for (const name of names) await all[name]();
}

void main();

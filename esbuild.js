const { mkdir, readdir, readFile, stat, writeFile } = require('node:fs/promises');
const path = require('node:path');
const esbuild = require('esbuild');

const SIMD_SOURCE = 'src/simd';
const SIMD_BINARY = 'dist/simd-binary.mjs';
const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt';

const node = { platform: 'node', format: 'cjs', target: 'node20', mainFields: ['module', 'main'] };
const bundles = {
  extension: { ...node, entryPoints: { extension: 'src/extension/main.ts' }, external: ['vscode'] },
  worker: { ...node, entryPoints: { worker: 'src/engine/worker.ts' } },
  cli: { ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  panel: { platform: 'browser', format: 'iife', entryPoints: { panel: 'media/panel/main.tsx' } },
};

const modifiedAt = (file) =>
  stat(file).then(
    ({ mtimeMs }) => mtimeMs,
    () => 0,
  );

/** Compiles the inner loops to a module of bytes, so that the core needs no file access. */
async function compileSimd() {
  const sources = (await readdir(SIMD_SOURCE)).map((name) => path.join(SIMD_SOURCE, name));
  const newest = Math.max(...(await Promise.all([__filename, ...sources].map(modifiedAt))));
  if (newest < (await modifiedAt(SIMD_BINARY))) return;

  const asc = await import('assemblyscript/asc');
  const flags =
    '-O3 --noAssert --initialMemory 1 --runtime stub --importMemory --sharedMemory --maximumMemory 65536 --enable simd,threads --disableWarning 112';
  let binary;
  const { error } = await asc.main(
    [`${SIMD_SOURCE}/index.ts`, '--outFile', 'simd.wasm', ...flags.split(' ')],
    { stderr: process.stderr, writeFile: (_name, contents) => void (binary = contents) },
  );
  if (error) throw error;
  await mkdir('dist', { recursive: true });
  await writeFile(SIMD_BINARY, `export default new Uint8Array([${binary.join()}]);\n`);
}

/** The licence of each package that has code in a bundle. */
async function writeNotices(results) {
  const bundled = results
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  // Parts of AssemblyScript's standard library are compiled into the SIMD binary.
  const folders = [...new Set([...bundled, 'node_modules/assemblyscript'])];
  const notices = await Promise.all(folders.map(noticeOf));
  const preface = 'SVM Lens includes code from these packages, under their own licences.';
  await writeFile(NOTICES, [preface, ...notices.sort()].join(`\n\n${'='.repeat(80)}\n\n`));
}

async function noticeOf(folder) {
  const read = (file) => readFile(path.join(folder, file), 'utf8');
  const { name, version } = JSON.parse(await read('package.json'));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  return [`${name} ${version}`, ...(await Promise.all(files.map(read)))].join('\n\n').trim();
}

/** Builds the bundles named on the command line, or all of them. */
async function build(names) {
  await compileSimd();
  const chosen = Object.keys(bundles).filter((name) => names.length === 0 || names.includes(name));
  const common = { bundle: true, outdir: 'dist', sourcemap: true, logLevel: 'warning' };
  const results = await Promise.all(
    chosen.map((name) => esbuild.build({ ...common, ...bundles[name], metafile: true })),
  );
  if (names.length === 0) await writeNotices(results);
}

build(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});

const rule = (name, from, to) => ({ name, severity: 'error', from, to });
const inPackage = (name) => `(^|/)node_modules/(@types/)?${name}/|^${name}$`;

/** Code under `folder` imports, of this project, only itself and `allowed`. */
const layer = (name, folder, allowed) =>
  rule(name, { path: folder }, { path: '^(src|media|test)/', pathNot: [folder, ...allowed] });

const soleImporter = (name, importer) =>
  rule(`sole-importer-of-${name}`, { pathNot: importer }, { path: inPackage(name) });

module.exports = {
  forbidden: [
    layer('simd-imports-nothing', '^src/simd/', []),
    layer('core-imports-no-layer', '^src/core/', []),
    layer('protocol-imports-core', '^src/protocol/', ['^src/core/']),
    layer('engine-imports-downwards', '^src/engine/', ['^src/(core|protocol)/']),
    layer('cli-imports-downwards', '^src/cli/', ['^src/(core|protocol|engine)/']),
    layer('extension-imports-downwards', '^src/extension/', ['^src/(core|protocol|engine)/']),
    layer('panel-imports-protocol', '^media/', ['^src/protocol/']),
    soleImporter('papaparse', '^src/core/table/'),
    soleImporter('ml-matrix', '^src/core/math/'),
    soleImporter('vscode', '^src/extension/'),
    rule('no-node', { path: '^(src/(core|protocol|simd)|media)/' }, { dependencyTypes: ['core'] }),
    rule('no-cycle', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('no-unresolved', {}, { couldNotResolve: true, pathNot: '^vscode$' }),
  ],
  options: {
    doNotFollow: { path: '(^|/)(node_modules|dist)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};

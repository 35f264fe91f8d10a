// The layers of AGENTS.md, as rules. Type imports count.
const CORE = '^packages/core/src/';

/** Core's folders, from the top down. A folder imports only from later rows, and from its own. */
const LAYERS = [
  ['jobs'],
  ['workflows'],
  ['review'],
  ['material', 'reviewers', 'repository', 'forges', 'store', 'report'],
  ['findings', 'git', 'secrets', 'config'],
  ['system'],
  ['model'],
];
const STRANGERS = LAYERS[3];
const PUBLIC_ENTRIES = `${CORE}(index|idle)\\.ts$`;

const inCore = (folders) => `${CORE}(${folders.join('|')})/`;
const forbid = (name, from, to, more) => ({ name, severity: 'error', from, to, ...more });

module.exports = {
  forbidden: [
    forbid('no-cycle-of-files', {}, { circular: true }),
    forbid('no-cycle-of-folders', {}, { circular: true }, { scope: 'folder' }),
    ...LAYERS.slice(1).map((folders, above) =>
      forbid('imports-point-down', { path: inCore(folders) }, { path: inCore(LAYERS.slice(0, above + 1).flat()) }),
    ),
    forbid('imports-point-down', { path: `${CORE}.+/` }, { path: `${CORE}[^/]+$` }),
    forbid('none-imports-another', { path: inCore(STRANGERS) }, { path: inCore(STRANGERS), pathNot: `${CORE}$1/` }),
    forbid('every-folder-has-a-layer', {}, { path: `${CORE}.+/`, pathNot: inCore(LAYERS.flat()) }),
    forbid(
      'front-ends-use-the-public-entry',
      { path: '^packages/(cli|mcp)/' },
      { path: CORE, pathNot: PUBLIC_ENTRIES },
    ),
    forbid('core-has-no-front-end', { path: CORE }, { path: '^packages/(cli|mcp)/' }),
    forbid('adapters-stand-alone', { path: '^adapters/' }, { path: '^packages/' }),
    forbid('adapters-have-no-effects', { path: '^adapters/.*\\.ts$' }, { path: '^(node:)?(fs|child_process|net)\\b' }),
    // A plugin runs inside another tool, which has no execa.
    forbid('execa-starts-every-process', { pathNot: 'plugin\\.mjs' }, { path: '^(node:)?child_process$' }),
    forbid('every-import-resolves', {}, { couldNotResolve: true }),
  ],
  options: {
    tsPreCompilationDeps: true,
    exclude: 'node_modules',
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};

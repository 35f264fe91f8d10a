import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { UserConfig } from 'tsdown';

const RAW = '?raw';
const LIBRARY = '../core/src/library.ts';
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const { thirdPartyNotices } = createRequire(import.meta.url)(here('../../scripts/lib/notices.cjs'));

// scripts/build.cjs gives the output folder, and picks the parts by name.
const shared: UserConfig = {
  // CommonJS starts faster than ESM, and both `import` and `require` can load it.
  format: 'cjs',
  target: 'node20.19',
  tsconfig: '../../tsconfig.json',
  // Its default build calls `require` in a way that no bundler can follow.
  alias: { 'jsonc-parser': here('../core/node_modules/jsonc-parser/lib/esm/main.js') },
  deps: { alwaysBundle: () => true, onlyBundle: false },
  // The one `import.meta` without a CommonJS form is in yargs's config files, which we do not use.
  checks: { emptyImportMeta: false, legacyCjs: false, pluginTimings: false },
  clean: false,
  report: false,
};

const code: UserConfig = {
  ...shared,
  name: 'code',
  entry: { cli: 'src/main.ts', worker: 'src/worker.ts', index: LIBRARY },
  dts: false,
  // Not minified: that saves about 2 ms, and costs the stack trace in every bug report.
  outputOptions: { comments: false, dynamicImportInCjs: false },
  // ps-list looks for its Windows helper beside itself.
  copy: ['../core/node_modules/ps-list/vendor'],
  plugins: [
    {
      name: 'raw-text',
      load: (id) =>
        id.endsWith(RAW) ? { code: readFileSync(id.slice(0, -RAW.length), 'utf8'), moduleType: 'text' } : null,
    },
    {
      name: 'third-party-notices',
      generateBundle(_options, files) {
        const modules = Object.values(files).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
        this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.txt', source: thirdPartyNotices(modules) });
      },
    },
  ],
};

const types: UserConfig = {
  ...shared,
  name: 'types',
  entry: { index: LIBRARY },
  format: 'esm',
  outExtensions: () => ({ dts: '.d.cts' }),
  dts: { emitDtsOnly: true, eager: true },
};

export default [code, types];

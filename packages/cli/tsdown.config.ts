import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'tsdown';

const RAW = '?raw';

export default defineConfig({
  entry: { cli: 'src/main.ts', worker: 'src/worker.ts', index: '../core/src/index.ts' },
  outDir: '../../dist',
  // CommonJS starts faster than ESM, and both `import` and `require` can load it.
  format: 'cjs',
  target: 'node20.19',
  tsconfig: '../../tsconfig.json',
  dts: false,
  deps: { alwaysBundle: () => true, onlyBundle: false },
  logLevel: 'warn',
  // yargs measures only our own ASCII help, and the real package costs a fifth of the start-up.
  alias: { 'string-width': fileURLToPath(new URL('src/terminal/plain-width.ts', import.meta.url)) },
  plugins: [
    {
      name: 'raw-text',
      load: (id) =>
        id.endsWith(RAW) ? { code: readFileSync(id.slice(0, -RAW.length), 'utf8'), moduleType: 'text' } : null,
    },
  ],
});

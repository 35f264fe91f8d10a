// For systems that have no overlay: each run gets files of its own.
import { lstatSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFromDisk } from '../../git/disk.ts';
import { InputError } from '../../model/context.ts';
import { runProcess } from '../../system/process.ts';
import type { Dependency } from './dependencies.ts';
import type { Layout } from './layout.ts';

/** With `-c`, macOS clones. GNU's `cp` does so by itself where the file system can. */
const COPY = process.platform === 'darwin' ? '-ac' : '-a';
/** The files in which installers write down the project's absolute path. */
const NAMES_PROJECT = /\/(\.?bin\/[^/]+|[^/]+\.(pth|egg-link)|_+editable_[^/]*\.py|pyvenv\.cfg)$/;
const MAX_SCRIPT_BYTES = 1e6;

/** Returns the copy's path. */
export async function copyProject({ checkout, dependencies, folder, adopt, systemPath }: Layout, stop: AbortSignal) {
  const copy = join(folder, 'project');
  const env = { PATH: systemPath };
  for (const { source, path } of [{ source: checkout, path: '' }, ...dependencies]) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    const command = { executable: 'cp', args: [COPY, source, join(copy, path)], cwd: '/', env };
    const { exitCode, stderr } = await runProcess(command, { adopt, stop, onLine: () => {} });
    stop.throwIfAborted();
    if (exitCode !== 0) throw new InputError(`The project could not be copied: ${stderr}`);
  }
  return copy;
}

/** Where the copy cannot stand at the project's own path, makes its dependencies point at it instead. */
export function relocate(root: string, copy: string, dependencies: Dependency[]): void {
  const asBytes = (text: string) => Buffer.from(text).toString('latin1');
  const escaped = asBytes(root).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const mention = new RegExp(`(?<![\\w./-])${escaped}(?![\\w.-])`, 'g');
  const visit = (folder: string) => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) visit(path);
      else if (entry.isSymbolicLink()) {
        const target = readlinkSync(path);
        if (!`${target}/`.startsWith(`${root}/`)) continue;
        rmSync(path);
        symlinkSync(copy + target.slice(root.length), path);
      } else if (NAMES_PROJECT.test(path) && lstatSync(path).size < MAX_SCRIPT_BYTES) {
        const text = readFromDisk(path, MAX_SCRIPT_BYTES)?.bytes.toString('latin1') ?? '';
        const moved = text.includes('\0') ? text : text.replace(mention, () => asBytes(copy));
        if (moved === text) continue;
        const { mode } = lstatSync(path);
        rmSync(path);
        writeFileSync(path, moved, { encoding: 'latin1', mode });
      }
    }
  };
  for (const { path, kind } of dependencies) if (kind !== 'file') visit(join(copy, path));
}

import { join } from 'node:path';
import { InputError } from '../../model/context.ts';
import { listFolder, modified, remove } from '../../system/files.ts';
import type { Ledger } from './ledger.ts';

/** Forgets the coverage from before `limit`, in epoch milliseconds. Findings stay, with the steps that raised them. */
export function expireCoverage(ledger: Ledger, limit: number): void {
  const oldIn = (...folder: string[]) =>
    listFolder(join(ledger.folder, ...folder)).flatMap((name) => {
      const path = join(ledger.folder, ...folder, name);
      return modified(path) <= limit ? { name, path } : [];
    });
  try {
    const { origins, sealed } = ledger.index;
    if (origins.length + sealed.length === 0 && oldIn().some(({ name }) => name === 'ledger.json'))
      return void remove(ledger.folder);
    const kept = new Set(origins.map(({ step }) => `${step}.json`));
    const copies = listFolder(ledger.copies).flatMap((prefix) => oldIn('objects', prefix));
    const steps = [...oldIn('steps'), ...oldIn('edits')].filter(({ name }) => !kept.has(name));
    for (const { path } of [...oldIn('paths'), ...steps, ...copies]) remove(path);
  } catch (error) {
    // A damaged ledger is left as it is, for its own repository's next command to report.
    if (!(error instanceof InputError)) throw error;
  }
}

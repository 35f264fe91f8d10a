import type { Env } from '@adv-review/adapters/types';
import type * as z from 'zod/mini';
import { repositoryRoot } from '../../git/root.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Finding } from '../../model/result.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { allDismissals, applyDismissals, saveDismissal } from '../../store/dismissals.ts';
import { Ledger } from '../../store/ledger/ledger.ts';
import { migrateThreads } from '../../store/ledger/migrate.ts';
import { readMaterial } from '../../store/material.ts';
import { storedRuns } from '../../store/read.ts';
import { statePath } from '../../system/folders.ts';
import { shown } from '../common/results.ts';
import type { dismissOptions } from './options.ts';

const SHORTEST_PREFIX = 3;

interface Located {
  finding: Finding;
  root?: string;
  run?: string;
}

/**
 * Settles findings for good: they stop blocking, and later reviewers are told why. `undo` opens them again.
 * All of them or none.
 */
export async function dismiss(
  { id, reason = '', undo }: z.infer<typeof dismissOptions>,
  { env }: Context,
): Promise<Finding[]> {
  const ids = [id]
    .flat()
    .flatMap((each) => each.split(','))
    .filter(Boolean);
  const why = (await cleanReply(reason)).trim();
  if (!why && !undo) throw new InputError('Say why with --reason. The reviewer and the report both show it.');
  if (ids.length === 0) throw new InputError('Name a finding. A report shows each id beside its title.');
  await migrateThreads(env);
  const located = [...new Map(ids.map((id) => locate(id, env)).map((each) => [each.finding.id, each])).values()];
  const stands =
    undo &&
    located.find(({ finding }) => applyDismissals([{ ...finding, state: 'open' }], env)[0]?.state !== 'dismissed');
  if (stands) throw new InputError(`${stands.finding.id} is not dismissed, so there is nothing to undo.`);

  const findings: Finding[] = [];
  for (const { finding: found, root, run } of located) {
    const masked = await cleanReply(why, run ? readMaterial(env, run)?.fingerprints : undefined);
    const finding: Finding = undo
      ? { ...found, state: 'open', reason: undefined }
      : { ...found, state: 'dismissed', reason: masked };
    if (!saveDismissal(env, finding, root))
      throw new InputError(`${statePath(env)} cannot be written, so nothing was changed.`);
    findings.push(finding);
  }
  return findings;
}

function locate(given: string, env: Env): Located {
  const matches = new Map<string, Located>();
  for (const each of storedFindings(given, env)) {
    if (each.finding.id === given) return each;
    if (!matches.has(each.finding.id)) matches.set(each.finding.id, each);
  }
  const [only, ...others] = given.length < SHORTEST_PREFIX ? [] : matches.values();
  if (only && others.length === 0) return only;
  if (matches.size > 0)
    throw new InputError(
      `${JSON.stringify(given)} is not enough to tell a finding by. It begins: ${[...matches.keys()].slice(0, 10).join(', ')}.`,
    );
  throw new InputError(
    `No stored finding has the id ${JSON.stringify(given)}. A report shows each id beside its title.`,
  );
}

/** Those whose id begins so, as they were last shown. */
function* storedFindings(prefix: string, env: Env): Generator<Located> {
  const matches = (id: string) => id.startsWith(prefix);
  for (const { result } of storedRuns(env)) {
    for (const finding of shown(result).findings)
      if (matches(finding.id)) yield { finding, root: result.root, run: result.id };
  }
  for (const ledger of Ledger.all(env)) {
    const { origins, of } = ledger.index;
    const root = (of && repositoryRoot(of)) || undefined;
    for (const id of origins.flatMap(({ findings }) => findings).filter(matches))
      yield { finding: ledger.finding(id).finding, root };
  }
  yield* allDismissals(env).filter(({ finding }) => matches(finding.id));
}

// The host's side of a run: its findings, sealed, and their merge with the partner's.
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { ground } from '../../findings/ground.ts';
import { mergeFindings } from '../../findings/merge.ts';
import { readClaims } from '../../findings/reply.ts';
import { verdictOf } from '../../findings/verdict.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Claim, Result } from '../../model/result.ts';
import { resultSchema } from '../../model/result-schema.ts';
import { openRepository } from '../../repository/open.ts';
import { readMaterial } from '../../store/material.ts';
import { readRun } from '../../store/read.ts';
import { type RunRecord, runPath } from '../../store/runs.ts';
import { load, save } from '../../system/files.ts';
import { readTextFile } from '../../system/text.ts';
import { saveRun } from '../common/results.ts';
import { joinLedger } from './host-findings.ts';
import { HOST_FILE } from './sealed.ts';

const pairs = z.array(z.tuple([z.string(), z.string()]));
const filingSchema = z.object({ claims: z.unknown(), same: pairs, distinct: pairs, partner: z.optional(resultSchema) });

/** The host's side of a run. `partner` is the result as it stood before the merge, which corrections start from. */
export type Filing = Omit<z.infer<typeof filingSchema>, 'claims'> & { claims: Claim[] };

/** For a host that filed while its partner was still at work, and never asked again. */
export async function revealFiled(id: string, context: Context): Promise<void> {
  await reveal(readRun(context.env, id), await fileFindings({ id }, context), context);
}

export async function fileFindings(
  { id, file, findings }: { id: string; file?: string; findings?: unknown },
  { env, cwd }: Context,
): Promise<Filing> {
  if (file !== undefined && findings !== undefined)
    throw new InputError('Give the findings as a file or with --findings, not both.');
  const path = runPath(env, id, HOST_FILE);
  const stored = load(path, filingSchema);
  const sealed = stored && { ...stored, claims: await readClaims(stored.claims) };
  const given = file === undefined ? findings : readTextFile(resolve(cwd, file));
  if (given === undefined) {
    if (sealed) return sealed;
    throw new InputError('Your own findings are missing.', 'no-findings');
  }
  const claims = await readClaims(given, readMaterial(env, id)?.fingerprints);
  if (!sealed) {
    const filing = { claims, same: [], distinct: [] };
    if (save(path, filing)) return filing;
    throw new InputError(
      `${path} cannot be written, so the findings cannot be sealed. In a sandbox, ask for approval.`,
    );
  }
  if (JSON.stringify(await readClaims(claims)) === JSON.stringify(sealed.claims)) return sealed;
  throw new InputError(`Other findings are already sealed for run ${id}.`, 'already-sealed', { run: id });
}

export async function reveal(record: RunRecord, filing: Filing, context: Context): Promise<Result> {
  const { env } = context;
  const partner = filing.partner ?? record.result;
  const { id } = partner;
  const material = readMaterial(env, id) ?? { files: [], root: null, tree: null, maskedFiles: [], thread: null };
  const teller = {
    origin: 'host-only',
    reviewer: partner.host === 'unknown' ? 'host' : partner.host,
    seed: id,
  } as const;
  const own = await ground(filing.claims, material, openRepository(material, context), teller);
  const merged = mergeFindings(partner.findings, own, filing);
  const findings = await joinLedger(partner, merged.findings, material, context);
  const isShown = (each: string) => findings.some(({ id }) => id === each);

  const { brief: _brief, findingsPath: wasBlind, ...open } = partner;
  const caveat = wasBlind
    ? []
    : ["The run was not blind: the host could have read the partner's findings before it filed its own."];
  const result: Result = {
    ...open,
    findings,
    nearMisses: merged.nearMisses.filter(({ external, host }) => isShown(external) && isShown(host)),
    verdict: verdictOf({ ...open, findings }),
    notes: [...open.notes, ...caveat],
  };
  // The partner's own result is put aside first, so that a crash cannot merge the host's findings twice.
  const stored = save(runPath(env, id, HOST_FILE), { ...filing, partner }) && saveRun(env, { ...record, result });
  return stored || result;
}

import type { Settings } from '../../config/settings.ts';
import { deltaOf } from '../../material/packing/delta.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Answerer } from '../../model/result.ts';
import type { Target, TargetFile } from '../../model/target.ts';
import type { Identity } from '../../reviewers/host/authors.ts';
import type { Ledger } from '../../store/ledger.ts';
import { readMaterial } from '../../store/material.ts';

/** Stands in for the material when a follow-up has only words, so that the reviewer still has receipts to return. */
export const NO_CHANGE = '(nothing has changed since the last round)';

export const RESTART_ADVICE = 'Run it with --restart to open a new conversation that carries the findings so far.';

export function requireEarlierRound(target: Target, ledger: Ledger | undefined): Ledger {
  if (ledger?.round) return ledger;
  if (target.thread === null) throw new InputError('Piped text has no rounds. Save it to a file, and review that.');
  const where = target.root ? ` in ${target.root}` : '';
  throw new InputError(
    `There is no earlier review of ${target.label}${where} to follow up. Review it without --followup first; a blind review counts once it is cross-validated.`,
  );
}

/** A delta builds on the earlier rounds' reading. Where this round cannot, it says why. */
export function whyWhole(
  { readers }: Ledger,
  identity: Identity,
  settings: Settings,
  panel: Answerer[] = [],
): string | undefined {
  const named = settings.with?.every((entry) => readers.some(({ reviewer }) => reviewer === entry.reviewer));
  const author = readers.find(({ vendor }) => identity.authors.includes(vendor));
  if (author && !named) return `The earlier rounds rest on ${author.reviewer}, whose vendor is an author`;
  const newcomer = panel.find((member) => !readers.some(({ vendor }) => vendor === member.vendor));
  return newcomer && `${newcomer.reviewer} had no part in the earlier rounds`;
}

/** What the reviewer has not seen: what changed, and all of any file that the last round did not confirm. */
export function unseenFiles(target: Target, ledger: Ledger, { env }: Context): TargetFile[] {
  const unconfirmed = new Set(ledger.unconfirmed);
  const last = readMaterial(env, ledger.run);
  // What has been committed since is no longer in the target, and must not read as reverted.
  const seen = (last && last.restsOn === target.restsOn ? last.files : []).filter(({ path }) => !unconfirmed.has(path));
  const delta = deltaOf(seen, target.files);
  return delta.length > 0 ? delta : [{ path: NO_CHANGE, change: 'modified', hunks: [] }];
}

export const cannotResume = (why: string) =>
  new InputError(`The conversation cannot be resumed: ${why}. ${RESTART_ADVICE}`);

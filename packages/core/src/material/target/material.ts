import { LINK_MODE, SUBMODULE_MODE } from '../../git/disk.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Claim, Skipped } from '../../model/result.ts';
import type { DiffFile, Target, TargetFile } from '../../model/target.ts';
import { fingerprint } from '../../secrets/copies.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { digest } from '../../system/digest.ts';
import { hasSourceName } from '../../system/file-kinds.ts';
import { SPELLED_BYTES } from '../../system/text.ts';
import { folded } from '../../system/units.ts';
import { addRemark } from './reread.ts';
import { isRuleFile, type Scope } from './rules.ts';
import { resolveText } from './text.ts';

const MODES: Record<string, string> = {
  '100755': 'executable',
  [LINK_MODE]: 'symbolic link, shown as where it points',
  [SUBMODULE_MODE]: 'submodule, shown as the commit that it pins',
};

/** There is a change, but no reviewer may get any of it. `secrets` are the credentials that it adds. */
export class AllSkipped extends InputError {
  readonly skipped: Skipped[];
  readonly secrets: Claim[];
  /** Those of the files that needed a review. */
  readonly incomplete: Skipped[];

  constructor(skipped: Skipped[], secrets: Claim[], incomplete: Skipped[] = []) {
    const files = listSome(skipped.map(({ path, reason }) => `${path} (${reason})`));
    const found = listSome(secrets.map(({ title, file, line }) => `${title} at ${file}:${line}`));
    const why = [`${files}.`, incomplete[0]?.reason, found && `${found}. ${secrets[0]?.recommendation}`]
      .filter(Boolean)
      .join(' ');
    super(`Nothing to review: every changed file is skipped: ${why}`, 'all-skipped');
    this.incomplete = incomplete;
    this.skipped = skipped;
    this.secrets = secrets;
  }
}

/** Splits a change into what is reviewed and what is listed. With nothing to review it throws, ending in `advice`. */
export function sortOut(
  all: DiffFile[],
  inScope: Scope,
  secrets: Claim[],
  label: string,
  advice = '',
  mayBeEmpty = false,
) {
  const scoped = all.filter(inScope);
  const files = scoped.filter(({ skip }) => !skip).map(toTargetFile);
  const skipped = scoped.flatMap(({ path, skip }) => (skip ? [{ path, reason: skip }] : []));
  const incomplete = all.flatMap(({ path, gap }) => (gap ? [{ path, reason: `${JSON.stringify(path)} ${gap}` }] : []));
  if (files.length === 0 && !mayBeEmpty) {
    if (skipped.length > 0) throw new AllSkipped(skipped, secrets, incomplete);
    let reason = `there is no change in ${label}. ${advice}`;
    if (all.length > 0) reason = `--path matches no changed file, such as ${listSome(all.map(({ path }) => path))}.`;
    throw new InputError(`Nothing to review: ${reason.trim()}`, 'nothing-to-review');
  }

  const notes: string[] = [];
  const note = (text: string, applies: (file: DiffFile) => unknown, among = scoped) => {
    const paths = among.filter(applies).map(({ path }) => path);
    if (paths.length > 0) notes.push(`${text}: ${listSome(paths)}.`);
  };
  note('Changed, but outside --path and not reviewed', (file) => !inScope(file), all);
  note(
    'Named like source code, but binary and not reviewed',
    (file) => file.skip === 'binary' && hasSourceName(file.path),
  );
  note('Links are not followed', (file) => file.newMode === LINK_MODE);
  note('Only the pinned commit of a submodule is reviewed, not its files', (file) => file.newMode === SUBMODULE_MODE);
  note('Read from the base, so this change to it does not apply yet', (file) => isRuleFile(file.path));
  return { files, skipped, notes: [...notes, ...noteEncodings(files)], ...(incomplete.length > 0 && { incomplete }) };
}

/** Tells the reviewer, in place, which files hold bytes that are spelled out, and returns a note for the user. */
export function noteEncodings(files: TargetFile[]): string[] {
  const spelled = files.filter(({ hunks }) =>
    hunks.some(({ lines }) => lines.some((line) => line.includes('⟦') && SPELLED_BYTES.test(line))),
  );
  for (const file of spelled) addRemark(file, 'bytes that are not UTF-8 are shown in hex between ⟦ and ⟧');
  const paths = listSome(spelled.map(({ path }) => path));
  return paths ? [`In another encoding than UTF-8, so the reviewer sees such bytes in hex: ${paths}.`] : [];
}

export function noteMovedSecrets(moved: Claim[]): string[] {
  const places = listSome(moved.map(({ file, line }) => `${file}:${line}`));
  return places ? [`Masked, but no finding, since the base already holds the credential: ${places}.`] : [];
}

/** Adds what a reviewer is told beside the material, masked, and the fingerprints of every masked value. */
export async function addBackground(target: Target, against: string | undefined, values: string[], context: Context) {
  const spec = against === undefined ? undefined : await resolveText({ file: against }, context);
  const result = { ...target, ...(spec && { spec: spec.text }) };
  const hidden = [...values, ...(spec?.values ?? [])];
  const keys = (['spec', 'description'] as const).filter((key) => result[key]);
  const entries = [...(target.conventions ?? []), ...(target.messages ?? [])];
  for (const text of [...keys.map((key) => result[key] ?? ''), ...entries.map(({ text }) => text)])
    for (const { value } of (await maskSecrets(text)).found) hidden.push(value);
  const fingerprints = fingerprint(hidden, digest(target.change.files));
  if (fingerprints) result.fingerprints = fingerprints;
  if (hidden.length > 0) {
    for (const key of keys) result[key] = (await maskSecrets(result[key] ?? '', fingerprints)).text;
    for (const entry of entries) entry.text = (await maskSecrets(entry.text, fingerprints)).text;
  }
  result.closedFiles = [...(target.closedFiles ?? []), ...(spec?.closedFiles ?? [])];
  return result;
}

export function toTargetFile({
  path,
  oldPath,
  change,
  oldMode,
  newMode,
  unended,
  remark,
  hunks,
}: DiffFile): TargetFile {
  const mode = newMode ?? oldMode ?? '';
  const isEdit = change === 'modified' || change === 'renamed';
  const remarks = [
    oldPath !== path && change !== 'modified' && `${change === 'renamed' ? 'renamed' : 'copied'} from ${oldPath}`,
    oldMode && newMode && oldMode !== newMode && `mode ${oldMode} to ${newMode}`,
    (mode !== '100755' || change === 'added') && MODES[mode],
    !isEdit && oldPath === path && hunks.length === 0 && !remark && 'empty file',
    isEdit && unended?.old !== unended?.new && `final line end ${unended?.new ? 'removed' : 'added'}`,
    remark,
  ].filter(Boolean);
  return {
    path,
    change,
    ...(change === 'renamed' && { oldPath }),
    ...(remarks.length > 0 && { remark: remarks.join('; ') }),
    hunks,
  };
}

function listSome(names: string[]): string {
  return folded(names, 5).replace(/\p{Cc}/gu, ' ');
}

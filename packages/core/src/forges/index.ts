import { type Repository, unlessGitFails } from '../git/git.ts';
import { short } from '../git/revisions.ts';
import { InputError } from '../model/context.ts';
import type { Comparison } from '../model/target.ts';
import { oneLine } from '../system/controls.ts';
import { cleanText } from '../system/text.ts';
import { fetchFiles, fetchHistory, fetchReplaced, findMissing, readBaseTip } from './fetch.ts';
import type { Forge, ResolvedPull } from './forge.ts';
import { github } from './github/index.ts';
import { gitlab } from './gitlab/index.ts';

/** A bare number belongs to the first on which the clone has a remote. */
const FORGES: Forge[] = [github, gitlab];

export function forgeOf(url: string): Forge {
  const forge = FORGES.find(({ claims }) => claims(url));
  if (forge) return forge;
  throw new InputError(`--pr: expected a number or a pull request's URL, got ${JSON.stringify(url)}.`);
}

/** Fetches the pull request that a number or URL means in this clone. The user's checkout plays no part. */
export async function comparePull(clone: Repository, given: string | number) {
  const { repository, pull } = await findPull(clone, given);
  const { base, notes } = await findBase(repository, pull);
  const { mergeBase, commits } = await fetchHistory(repository, pull, base);
  await fetchFiles(repository, pull, commits);

  const { noun, name, host, number, url, head } = pull;
  const comparison: Comparison = {
    base: mergeBase,
    to: { treeish: head },
    // The author chooses the merge base, and could choose one from before a rule was made.
    rulesFrom: base,
    commits,
    isWholeBranch: true,
    label: `${noun} ${name} (${short(head)}) against ${oneLine(pull.base.ref)} (merge base ${short(mergeBase)})`,
    thread: `pr ${host}/${name}`.toLowerCase(),
    description: cleanText(pull.description).trim(),
    pr: { url, number, base: mergeBase, head },
    notes,
  };
  return { repository, comparison };
}

/** Fetches an earlier head of a pull request that a force push has replaced, if the forge still has it. */
export async function fetchEarlierHead(clone: Repository, url: string, head: string): Promise<void> {
  if ((await findMissing(clone, [head])).length === 0) return;
  const { repository, pull } = await findPull(clone, url);
  await unlessGitFails(fetchReplaced(repository, pull, head));
}

async function findPull(clone: Repository, given: string | number) {
  const text = String(given).trim();
  const number = Number(/^[#!]?([1-9]\d{0,9})$/.exec(text)?.[1]);
  for (const forge of number ? FORGES : [forgeOf(text)]) {
    const pull = await forge.resolve(number || text, clone);
    // It comes after the user's own helpers. In a partial clone any command may fetch, so every one needs it.
    if (pull) return { pull, repository: { ...clone, config: [...(clone.config ?? []), pull.login] } };
  }
  throw new InputError(
    `${clone.root} has no remote ${FORGES.map(({ missingRemote }) => missingRemote).join(', or ')}.`,
  );
}

/** What it would be merged into. */
async function findBase(repository: Repository, pull: ResolvedPull): Promise<{ base: string; notes: string[] }> {
  const { noun, state, base } = pull;
  // By now the branch may hold the change itself, and with it rules of the author's own.
  if (state !== 'open') return { base: base.sha, notes: [`This ${noun} is already ${state}.`] };
  // A clone that has the commits can do without git's access to the remote.
  const tip = await unlessGitFails(readBaseTip(repository, pull));
  if (tip) return { base: tip, notes: [] };
  const note = `Git could not read the tip of ${oneLine(base.ref)}, so the base and its rules are those of the last push.`;
  return { base: base.sha, notes: [note] };
}

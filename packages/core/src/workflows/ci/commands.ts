// `/adv-review dismiss ID REASON` and `/adv-review reset`, in a comment.
import { hasStatus } from '../../forges/api.ts';
import type { Account, Comment, Discussion, Listing } from '../../forges/forge.ts';
import { clean, oneLine } from '../../system/controls.ts';
import { type Carried, joinCarried, readCarried } from './carried.ts';
import { recoverFindings } from './recover.ts';

const COMMAND = /^\s*\/adv-review(?:\s|$)/i;
const USAGE = 'Write `/adv-review dismiss ID REASON` or `/adv-review reset`.';

type Command = { name: 'reset' } | { name: 'dismiss'; ids: string[]; reason: string } | { name: 'unknown' };

/** Only at the start of a comment, one to a line. Further down, it may be somebody else's text that is quoted. */
export function parseCommands(body: string): Command[] {
  const lines = clean(body)
    .split('\n')
    .filter((line) => line.trim());
  const end = lines.findIndex((line) => !COMMAND.test(line));
  const given = end < 0 ? lines : lines.slice(0, end);
  return given.map((line, index): Command => {
    const [, name = '', rest = ''] = /^(\S*) ?(.*)/.exec(oneLine(line.replace(COMMAND, ''))) ?? [];
    if (name.toLowerCase() === 'reset') return { name: 'reset' };
    const [, ids, reason = ''] = /^(`?\w+`?(?: ?, ?`?f\w{7}\b`?)*)[:,]?(?: (.*))?$/.exec(rest) ?? [];
    if (name.toLowerCase() !== 'dismiss' || !ids) return { name: 'unknown' };
    const below = index === given.length - 1 ? lines.slice(given.length).join(' ') : '';
    return { name: 'dismiss', ids: ids.match(/\w+/g) ?? [], reason: reason || oneLine(below) };
  });
}

/** What the pull request remembers, with its maintainers' commands carried out. */
export interface Memory {
  listing: Listing;
  carried: Carried;
  carriers: Comment[];
  /** A command or a line comment has added to what the posts say. */
  hasNews: boolean;
  /** On the commands of maintainers that did nothing. A stranger's get no word. */
  notes: string[];
}

export async function readMemory(discussion: Discussion): Promise<Memory> {
  const listing = await discussion.listComments((body) => COMMAND.test(body));
  const notes: string[] = [];
  const access = new Map<string, boolean>();
  async function mayWrite(author: Account): Promise<boolean> {
    const answer =
      access.get(author.id) ??
      (await discussion.mayWrite(author).catch((error) => {
        // Otherwise any stranger's comment would fail the job.
        if (!hasStatus(error, 403)) throw error;
        notes.push('This token may not see who has write access, so no command in a comment counts.');
        return false;
      }));
    access.set(author.id, answer);
    return answer;
  }

  const commands: { command: Command; author: Account; createdAt: number }[] = [];
  for (const { body, author, isOurs, editedBy, createdAt } of listing.comments) {
    // A program may be repeating what a stranger wrote.
    if (!author || author.isBot || !COMMAND.test(body) || !(await mayWrite(author))) continue;
    if (editedBy === 'another')
      notes.push(`A command by ${author.name} was edited by another account, so it does not count.`);
    else if (isOurs && author.id !== listing.openedBy)
      notes.push(`${author.name} posts these reviews, so its commands count only where it opened the pull request.`);
    else commands.push(...parseCommands(body).map((command) => ({ command, author, createdAt })));
  }

  const resets = commands.flatMap(({ command, createdAt }) => (command.name === 'reset' ? createdAt : []));
  const { carried: saved, carriers } = readCarried(listing.comments, Math.max(0, ...resets));
  const savedAt = Math.max(saved.reset, ...carriers.map(({ createdAt }) => createdAt));
  const recovered = recoverFindings(listing.comments, saved, savedAt);
  const carried = joinCarried([saved, { ...saved, ...recovered }]);
  const dismissals = [...carried.dismissals];
  for (const { command, author } of commands.filter(({ createdAt }) => createdAt > carried.reset)) {
    if (command.name === 'unknown') notes.push(`A command by ${author.name} was not understood. ${USAGE}`);
    if (command.name !== 'dismiss') continue;
    for (const id of command.ids.filter((given) => !dismissals.some((each) => each.id === given))) {
      if (!carried.findings.some(({ finding }) => finding.id === id))
        notes.push(`${author.name} dismissed \`${id}\`, but no finding has that id.`);
      else if (!command.reason)
        notes.push(`${author.name} gave no reason for dismissing \`${id}\`, so it still counts. ${USAGE}`);
      else dismissals.push({ id, reason: `${author.name}: ${command.reason}` });
    }
  }
  const hasNews = dismissals.length > carried.dismissals.length || recovered.findings.length > 0;
  return { listing, carried: { ...carried, dismissals }, carriers, hasNews, notes: [...new Set(notes)] };
}

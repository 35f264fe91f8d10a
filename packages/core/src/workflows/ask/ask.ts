import { loadSettings, PREFIX, type Settings } from '../../config/settings.ts';
import { asResult, runHere } from '../../jobs/lifecycle.ts';
import { type ResolvedText, resolveText } from '../../material/target/text.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Result } from '../../model/result.ts';
import type { Place } from '../../model/target.ts';
import { oneLine } from '../../report/markup.ts';
import { type Identity, identify } from '../../reviewers/host/authors.ts';
import { detectHost, type HostDetection } from '../../reviewers/host/detect.ts';
import { refuseRecursion, sandboxBlock } from '../../reviewers/installation/guards.ts';
import { configFile } from '../../system/folders.ts';
import type { AskJob } from './consult.ts';
import { type AskOptions, MAX_QUESTION_BYTES, mannerOf } from './options.ts';
import { performAsk } from './perform.ts';
import { UNANSWERED_BRIEF } from './prompts.ts';

export type { AskOptions };

const EFFORTS = { quick: 'low', standard: undefined, deep: 'xhigh' };
const LONGEST_LABEL = 120;

/** A question or task for another vendor's model. Never throws: bad input is a `failed` result with an `error`. */
export function ask(options: AskOptions, context: Context): Promise<Result> {
  return asResult('ask', context, async (draft) => {
    const { env } = context;
    const manner = mannerOf(options);
    const settings = loadSettings({ ...options, effort: options.effort ?? EFFORTS[manner.depth ?? 'standard'] }, env);
    refuseRecursion(env);
    if (manner.write && !settings.allowWrite) {
      const how = `"allowWrite": true in ${configFile(env)}, or ${PREFIX}ALLOW_WRITE=1`;
      throw new InputError(`--write is off. Only the user may turn it on, with ${how}.`);
    }
    if (!options.text?.trim()) throw new InputError('There is no question. Give it as an argument, or pipe it in.');
    if (manner.session && !manner.restart) {
      manner.search = await (await import('./session.ts')).searchOfSession(manner, options.effort, settings, context);
    }
    if (manner.result && !manner.search && !manner.research) {
      throw new InputError('--result shapes what a search returns. Add --search or --research.');
    }

    // The row for plans begins with the reviewers that can read the repository.
    const artifact = settings.artifact ?? 'plan';
    const [input, detection, blocked] = await Promise.all([
      resolveText({ text: options.text, artifact, maxBytes: MAX_QUESTION_BYTES }, context),
      detectHost(settings.host, context),
      sandboxBlock(env),
    ]);
    const identity = awayFromHost(detection, input, settings, context);
    const { host, authors: author } = identity;
    Object.assign(draft, { artifact, target: labelOf(input.text), notes: input.notes, host, author });
    if (blocked) return { ...draft, id: '', status: 'degraded', attempts: [blocked], brief: UNANSWERED_BRIEF };

    const { root, tree, maskedFiles } = input;
    const place: Place = { root, tree: manner.search || manner.research ? null : tree, maskedFiles };
    if (manner.write) (await import('./write.ts')).requireRepository(place, context);
    const job: AskJob = { kind: 'ask', question: input.text, manner, place, artifact, identity, settings };
    if (options.background) return (await import('../../jobs/background.ts')).runInBackground(job, draft, context);
    return runHere(draft, context, (context) => performAsk(job, draft, context));
  });
}

/** `author` says who writes the code. A second opinion must not come from the asker's vendor either. */
function awayFromHost(detection: HostDetection, work: ResolvedText, settings: Settings, { env }: Context): Identity {
  const named = identify(detection, work, settings, env);
  const asker = identify(detection, { artifact: work.artifact }, { ...settings, author: undefined }, env);
  return { ...named, authors: [...new Set([...asker.authors, ...named.authors])] };
}

function labelOf(question: string): string {
  const letters = [...oneLine(question.trimStart().slice(0, 8 * LONGEST_LABEL))];
  return letters.slice(0, LONGEST_LABEL).join('') + (letters.length > LONGEST_LABEL ? '…' : '');
}

import { loadSettings, PREFIX, type Settings } from '../../config/settings.ts';
import { type ResolvedText, resolveText } from '../../material/target/text.ts';
import { type Context, InputError } from '../../model/context.ts';
import { openRepository } from '../../repository/open.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { type Identity, identify } from '../../reviewers/host/authors.ts';
import { detectHost, type HostDetection } from '../../reviewers/host/detect.ts';
import { oneLine } from '../../system/controls.ts';
import { configFile } from '../../system/folders.ts';
import { withProjectExclusions } from '../common/settings.ts';
import { viewBeside } from '../common/view.ts';
import type { Workflow } from '../common/workflow.ts';
import { bestOf } from './best-of.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';
import { converse, searchOfConversation } from './conversation.ts';
import { type AskOptions, askModeOf, MAX_QUESTION_BYTES } from './options.ts';
import { UNANSWERED_BRIEF } from './prompts.ts';
import { research } from './research.ts';
import { delegate, openCopyToEdit } from './write.ts';

const EFFORTS = { quick: 'low', standard: undefined, deep: 'xhigh' };
const LONGEST_LABEL = 120;

/** A question or task for another vendor's model. */
export const ask: Workflow<AskOptions, AskJob> = {
  async prepare(options, _settings, context) {
    const { env } = context;
    const mode = askModeOf(options);
    const effort = options.effort ?? EFFORTS[mode.depth ?? 'standard'];
    const settings = await withProjectExclusions(loadSettings({ ...options, effort }, env), context);
    if (mode.write && !settings.allowWrite) {
      const how = `"allowWrite": true in ${configFile(env)}, or ${PREFIX}ALLOW_WRITE=1`;
      throw new InputError(`--write is off. Only the user may turn it on, with ${how}.`);
    }
    if (!options.text?.trim()) throw new InputError('There is no question.', 'no-question');
    if (mode.session && !mode.restart)
      mode.search = await searchOfConversation(mode, options.effort, settings, context);
    if (mode.result && !mode.search && !mode.research) {
      throw new InputError('--result shapes what a search returns. Add --search or --research.');
    }

    const artifact = settings.artifact ?? 'plan';
    const [input, detection] = await Promise.all([
      resolveText({ text: options.text, artifact, maxBytes: MAX_QUESTION_BYTES }, context),
      detectHost(settings.host, context),
    ]);
    const identity = awayFromHost(detection, input, settings, context);
    const { view, notes } = await viewBeside(mode.search || mode.research ? { ...input, tree: null } : input, context);
    if (mode.write) openCopyToEdit(view, context);
    return {
      job: { question: input.text, mode, view, artifact, identity, settings },
      facts: {
        artifact,
        target: labelOf(input.text),
        notes,
        host: identity.host,
        author: identity.authors,
      },
    };
  },

  async perform(job, context) {
    const { mode } = job;
    if (mode.write) return delegate(job, context);
    if (mode.research) return research(job, context);
    if (mode.bestOf) return bestOf(mode.bestOf, job, context);
    if (mode.session) return converse(mode.session, job, context);

    const chain = chainToAsk(job, context);
    const { attempts, success } = await walk(chain, taskOf(job, openRepository(job.view, context)?.tools), context);
    return success ? answered(job, attempts, success) : unanswered(job, attempts, chain, context);
  },

  unansweredBrief: () => UNANSWERED_BRIEF,
};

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

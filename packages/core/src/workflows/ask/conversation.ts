import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Search } from '@adv-review/adapters/types';
import * as z from 'zod/mini';
import type { Settings } from '../../config/settings.ts';
import { type Context, InputError } from '../../model/context.ts';
import { conversationSchema } from '../../model/conversation.ts';
import type { Attempt } from '../../model/result.ts';
import { openRepository } from '../../repository/open.ts';
import { conversationAfter, holderOf, openConversation, whyLost } from '../../reviewers/conversation.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { chainOf } from '../../reviewers/routing/chain.ts';
import { joinFingerprints } from '../../secrets/copies.ts';
import { fingerprintsSchema } from '../../store/material.ts';
import { findRun } from '../../store/read.ts';
import { placeOf } from '../../store/runs.ts';
import { digest } from '../../system/digest.ts';
import { listFolder, load, makeFolder, readIfThere, remove, save } from '../../system/files.ts';
import { statePath } from '../../system/folders.ts';
import type { Outcome, RunContext } from '../common/workflow.ts';
import { type AskJob, answered, chainToAsk, taskOf, unanswered } from './consult.ts';
import type { AskMode } from './options.ts';
import { askPrompt } from './prompts.ts';

const RECORD = 'session.json';
const LOCK = 'busy';

const storedSchema = z.extend(conversationSchema, {
  turns: z.number(),
  search: z.optional(z.enum(['web', 'x', 'both'])),
  access: z.enum(['tree', 'material']),
  /** A value that was masked in one turn stays masked. */
  fingerprints: z.optional(fingerprintsSchema),
  /** Earlier releases closed the files that held such a value. They stay closed. */
  maskedFiles: z.optional(z.array(z.string())),
});

const folderOf = (name: string, context: Context) => statePath(context.env, 'sessions', digest(placeOf(context), name));

const cannotGoOn = (name: string, why: string) =>
  new InputError(`Conversation "${name}" cannot go on: ${why}. Use another name, or add --restart to begin it anew.`);

/** The stored conversation, provided that this turn asks for nothing that it was not begun with. */
function storedConversation(name: string, search: Search | undefined, context: Context) {
  const stored = load(join(folderOf(name, context), RECORD), storedSchema);
  if (!stored || !search || search === stored.search) return stored;
  if (stored.search) throw cannotGoOn(name, `it began with --search ${stored.search}`);
  throw cannotGoOn(name, 'it began without --search, and what it has seen could leave in a query');
}

/** Refuses a turn that does not fit its conversation, before there is a run. A later turn searches as the first did. */
export async function searchOfConversation(
  mode: AskMode,
  effort: string | undefined,
  settings: Settings,
  context: Context,
) {
  const { session: name = '', search } = mode;
  const stored = storedConversation(name, search, context);
  if (!stored) return search;
  if (effort && effort !== stored.effort) throw cannotGoOn(name, `it began with --effort ${stored.effort}`);
  await holderOf(stored, settings, context, (why) => cannotGoOn(name, why));
  return stored.search;
}

/** One turn of a named conversation. Only its first may fall back to another reviewer. */
export async function converse(name: string, job: AskJob, context: RunContext): Promise<Outcome> {
  const folder = folderOf(name, context);
  lock(name, folder, context.runId, context);
  try {
    return await takeTurn(name, folder, job, context);
  } finally {
    // What a failed first turn, or a conversation that was restarted, has left.
    const kept = readIfThere(join(folder, RECORD)) ?? '';
    for (const entry of listFolder(folder)) {
      if (entry !== RECORD && entry !== LOCK && !kept.includes(`"${entry}"`)) remove(join(folder, entry));
    }
    remove(kept ? join(folder, LOCK) : folder);
  }
}

/** Two turns at once would fork the conversation, and one of them would be lost from it. */
function lock(name: string, folder: string, runId: string, { env }: Context): void {
  const path = join(folder, LOCK);
  const holder = readIfThere(path);
  if (holder !== undefined && findRun(env, holder)?.result.status !== 'running') remove(path);
  try {
    makeFolder(folder);
    writeFileSync(path, runId, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') {
      throw new InputError(`${folder} cannot be written, so the conversation would be lost. Ask without --session.`);
    }
    const run = readIfThere(path);
    throw new InputError(`Conversation "${name}" is in the middle of a turn.`, 'conversation-busy', { run });
  }
}

async function takeTurn(name: string, folder: string, job: AskJob, context: RunContext): Promise<Outcome> {
  const { question, mode, settings, identity, view } = job;
  const stored = mode.restart ? undefined : storedConversation(name, mode.search, context);
  const resumes = stored && !settings.forceDegraded;
  const chain = resumes
    ? chainOf(await holderOf(stored, settings, context, (why) => cannotGoOn(name, why)), identity)
    : chainToAsk(job, context);
  const conversation = openConversation(stored, context.runId, (run) => join(folder, run));
  const maskedFiles = stored?.maskedFiles;
  const fingerprints = joinFingerprints(stored?.fingerprints, view.fingerprints);
  const tree = stored?.access === 'material' ? null : view.tree;
  const tools = openRepository({ ...view, tree, fingerprints, closedFiles: maskedFiles }, context)?.tools;
  const prompt = (access: Attempt['access']) => askPrompt(question, mode, access, Boolean(stored));
  const { attempts, success, failures } = await walk(chain, { ...taskOf(job, tools), conversation, prompt }, context);
  const lost = whyLost(stored, failures);
  if (lost) return { status: 'failed', attempts, error: cannotGoOn(name, lost).message };
  if (!success) {
    const kept = stored ? [`Only ${stored.reviewer} can go on with conversation "${name}", which is kept.`] : [];
    return unanswered(job, attempts, chain, context, kept);
  }

  const next = conversationAfter(stored, context.runId, success);
  const turns = (stored?.turns ?? 0) + 1;
  const record = { ...next, turns, search: mode.search, access: success.attempt.access, fingerprints, maskedFiles };
  const result = answered(job, attempts, success);
  if (stored && mode.depth)
    result.notes.push(`The conversation keeps the effort that it began with: ${stored.effort}.`);
  if (next && save(join(folder, RECORD), record)) return { ...result, session: { name, turn: turns } };
  result.notes.push(`This turn could not be kept: conversation "${name}" will not know of it.`);
  return result;
}

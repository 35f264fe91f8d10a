import { failure } from '@adv-review/adapters/common/failures';
import type { RepositoryTool } from '@adv-review/adapters/types';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import type { Tool, ToolReply } from '../../model/tools.ts';
import type { Supervisor } from './supervisor.ts';

/** For the tools that read, and as many again for the others, so that a model that has read its fill can still edit. */
const MOST_CALLS = 200;
// About 100,000 tokens. Much more would push the material out of a model's window.
const MOST_BYTES_READ = 400_000;
const READS_AT_ONCE = 4;
// One reply may hold a great many calls, all made before the model has seen the first refusal.
const MOST_REFUSALS = 2000;
const PATIENCE_AFTER_REFUSAL_MS = 120_000;

const SPENT = 'You have used up this tool. Do not call it again: give your answer now, from what you have seen.';

/** Without the tools it may still answer, so the call is worth making again. */
export const wouldNotAnswer = () => failure('no-tools', 'The model went on calling tools after it was told to answer.');

type Result = Pick<ToolReply, 'text' | 'isError'>;

export const onlyReads = (tools: readonly Tool[]) => tools.every(({ isReadOnly }) => isReadOnly);

export function describeTool({ name, description, input }: Tool): RepositoryTool {
  const { $schema: _, ...parameters } = z.toJSONSchema(input, { io: 'input' });
  return { name, description, parameters };
}

/** The tools of one call to a reviewer, however they reach it. Counts, bounds and reports what the model does. */
export class Toolbox {
  readonly tools: readonly Tool[];
  readonly #supervisor: Pick<Supervisor, 'stop' | 'onSignal'>;
  readonly #onReply: (reply: ToolReply) => void;
  readonly #limit;
  readonly #running = new Set<Promise<unknown>>();
  readonly #used = { reads: 0, others: 0, bytes: 0, refusals: 0 };
  #firstRefusal: number | undefined;

  constructor(
    tools: readonly Tool[],
    supervisor: Pick<Supervisor, 'stop' | 'onSignal'>,
    onReply: (reply: ToolReply) => void = () => {},
  ) {
    this.tools = tools;
    this.#supervisor = supervisor;
    this.#onReply = onReply;
    // An edit and the test that follows it must happen in the order that they were asked for.
    this.#limit = pLimit(onlyReads(tools) ? READS_AT_ONCE : 1);
  }

  /** No tool is left that would answer. */
  get isSpent(): boolean {
    return this.tools.every((tool) => this.#hasSpent(tool));
  }

  /** Never throws. `cancel` gives up this call alone. */
  call(name: string, input: unknown, cancel?: AbortSignal): Promise<Result> {
    const { stop } = this.#supervisor;
    const result = this.#limit(() => this.#run(name, input, cancel ? AbortSignal.any([stop, cancel]) : stop));
    this.#running.add(result);
    return result.finally(() => this.#running.delete(result));
  }

  /** Once the supervisor has stopped, waits until no tool is at work any more. */
  async settled(): Promise<void> {
    await Promise.all(this.#running);
  }

  async #run(name: string, input: unknown, signal: AbortSignal): Promise<Result> {
    if (signal.aborted) return { text: 'The call was cancelled.', isError: true };
    const tool = this.tools.find((each) => each.name === name);
    if (this.#hasSpent(tool)) return this.#refuse();
    this.#used[tool?.isReadOnly === false ? 'others' : 'reads']++;
    if (!tool) {
      return { text: `There is no such tool. Use ${this.tools.map((each) => each.name).join(', ')}.`, isError: true };
    }
    const reply = await tool.call(input, signal, (doing) => this.#report(doing));
    if (tool.isReadOnly) this.#used.bytes += Buffer.byteLength(reply.text);
    this.#onReply(reply);
    return { text: reply.text, isError: reply.isError };
  }

  #hasSpent(tool: Tool | undefined): boolean {
    const { reads, others, bytes } = this.#used;
    return tool?.isReadOnly === false ? others >= MOST_CALLS : reads >= MOST_CALLS || bytes >= MOST_BYTES_READ;
  }

  #refuse(): Result {
    this.#firstRefusal ??= Date.now();
    if (++this.#used.refusals > MOST_REFUSALS || Date.now() - this.#firstRefusal > PATIENCE_AFTER_REFUSAL_MS) {
      this.#supervisor.onSignal(wouldNotAnswer());
    }
    return { text: SPENT, isError: true };
  }

  #report(doing: string): void {
    this.#supervisor.onSignal({ kind: 'activity', doing, working: true, step: true });
  }
}

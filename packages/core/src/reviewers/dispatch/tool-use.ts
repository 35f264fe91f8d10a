import type { Failure, Reviewer } from '@adv-review/adapters/types';
import type { Attempt } from '../../model/result.ts';
import type { ToolReply } from '../../model/tools.ts';

/** A vendor's tool is seen to load ours. An endpoint may drop them without a word, and only a call shows that it did not. */
export const mayLackTools = ({ command }: Reviewer): boolean => !command;

/** What came of the tools that a reviewer was offered in one turn. */
export class ToolUse {
  readonly #opened = new Set<string>();
  #hasAnswered = false;
  #whyUnanswered: string | undefined;
  #whyLost: string | undefined;

  constructor(reviewer: Reviewer) {
    if (mayLackTools(reviewer)) this.#whyUnanswered = 'It called none of the repository tools.';
  }

  add({ text, isBroken, opened }: ToolReply): void {
    if (isBroken) this.#whyUnanswered = `The repository tools did not work. ${text}`;
    else this.#hasAnswered = true;
    if (opened !== undefined) this.#opened.add(opened);
  }

  lose(why: string): void {
    this.#whyLost = why;
  }

  /** Whether a failure may come from missing the tools, so that a prompt which promises none is worth its cost. */
  explains({ outcome, message }: Failure): boolean {
    if (!this.facts.whyMaterial) return false;
    return outcome === 'no-tools' || (outcome === 'unread' && (Boolean(this.#whyLost) || /\btools?\b/i.test(message)));
  }

  get facts(): Pick<Attempt, 'access' | 'whyMaterial' | 'read'> {
    const whyMaterial = this.#whyLost ?? (this.#hasAnswered ? undefined : this.#whyUnanswered);
    return {
      access: whyMaterial ? 'material' : 'tree',
      ...(whyMaterial && { whyMaterial }),
      ...(this.#opened.size > 0 && { read: [...this.#opened].sort() }),
    };
  }
}

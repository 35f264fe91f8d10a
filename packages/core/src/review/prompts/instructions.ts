import type { Artifact } from '@adv-review/adapters/types';
import type { Convention } from '../../model/project.ts';
import type { Attempt } from '../../model/result.ts';
import { paragraphs, quoting } from '../../system/template.ts';
import accessMaterial from './access-material.md?raw';
import accessTree from './access-tree.md?raw';
import code from './artifact-code.md?raw';
import plan from './artifact-plan.md?raw';
import prompt from './artifact-prompt.md?raw';
import { conventionsPrompt } from './background.ts';
import briefBlind from './brief-blind.md?raw';
import briefDegraded from './brief-degraded.md?raw';
import briefFormat from './brief-format.md?raw';
import critique from './critique.md?raw';
import findingFormat from './finding-format.md?raw';
import focus from './focus.md?raw';
import opening from './opening.md?raw';
import adversarial from './stance-adversarial.md?raw';
import standard from './stance-standard.md?raw';
import standards from './standards.md?raw';
import system from './system.md?raw';

export const SYSTEM_PROMPT = system.trim();

/** How a review is to be done. The partner and the host get the same. */
export interface ReviewInstructions {
  artifact: Artifact;
  stance?: 'adversarial' | 'standard';
  focus?: string;
  conventions?: Convention[];
}

export const focusOf = (how: ReviewInstructions) => quoting(focus, 'focus', how.focus);

function instructionsFor(how: ReviewInstructions): string {
  const { artifact, stance = 'adversarial' } = how;
  return paragraphs(
    { adversarial, standard }[stance],
    { code, plan, prompt }[artifact],
    standards,
    focusOf(how),
    conventionsPrompt(how.conventions),
  );
}

/** What every first prompt to a reviewer begins with. */
export function instructions(how: ReviewInstructions, access: Attempt['access']): string {
  return paragraphs(opening, access === 'tree' ? accessTree : accessMaterial, instructionsFor(how));
}

export function critiquePrompt(text: string, artifact: Artifact, access: Attempt['access']): string {
  return paragraphs(instructions({ artifact }, access), quoting(critique, 'material', text));
}

export function selfReviewBrief(how: ReviewInstructions): string {
  return paragraphs(briefDegraded, instructionsFor(how));
}

/** `scope` says what to look at. The format comes first and the conventions last, since hosts cut the middle or end of long output. */
export function blindBrief(how: ReviewInstructions, scope: string | undefined): string {
  return paragraphs(
    briefBlind,
    briefFormat,
    findingFormat,
    instructionsFor({ ...how, conventions: [] }),
    scope,
    conventionsPrompt(how.conventions),
  );
}

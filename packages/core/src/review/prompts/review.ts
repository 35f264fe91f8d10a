import { MATERIAL_LEGEND } from '../../material/packing/index.ts';
import type { Attempt, Finding, Proof, Round } from '../../model/result.ts';
import { fill, paragraphs, quoting } from '../../system/template.ts';
import type { SentMessage } from '../background.ts';
import { conventionsPrompt, messagesPrompt } from './background.ts';
import delta from './delta.md?raw';
import description from './description.md?raw';
import disputed from './disputed.md?raw';
import findingFormat from './finding-format.md?raw';
import followup from './followup.md?raw';
import { focusOf, instructions, type ReviewInstructions } from './instructions.ts';
import part from './part.md?raw';
import priorDismissed from './prior-dismissed.md?raw';
import priorOpen from './prior-open.md?raw';
import repair from './repair.md?raw';
import reply from './reply.md?raw';
import resumed from './resumed.md?raw';
import spec from './spec.md?raw';

const LONGEST_PROBLEM = 600;

/** Everything in a structured review's prompt but the material. */
export interface Briefing extends ReviewInstructions {
  mode: Round['mode'];
  /** The material is less than the whole target. */
  isDelta: boolean;
  split: boolean;
  spec?: string;
  description?: string;
  messages?: SentMessage[];
  followup?: string;
  open: Finding[];
  dismissed: Finding[];
  /** By finding id: how the code stands now, for an open finding whose lines the reviewer may not have seen. */
  code?: Map<string, string>;
}

export function reviewPrompt(briefing: Briefing, access: Attempt['access'], material: string): string {
  const { mode } = briefing;
  const first = paragraphs(
    instructions(briefing, access),
    fill(reply, { revision: revisionWanted(briefing) }),
    findingFormat,
    MATERIAL_LEGEND,
    briefing.split && part,
    quoting(spec, 'spec', briefing.spec),
    quoting(description, 'description', briefing.description),
  );
  const open = briefing.open.map(({ id, severity, title, file, line, problem, proof }) => {
    return JSON.stringify({
      id,
      severity,
      title,
      file,
      line,
      problem: problem.length > LONGEST_PROBLEM ? `${problem.slice(0, LONGEST_PROBLEM)}…` : problem,
      now: briefing.code?.get(id),
      ...(proof?.outcome === 'reproduced' && { note: 'A test showed it, and is run again after your answer.' }),
      ...(proof?.outcome === 'refuted' && { problem, disputed: disputeOf(proof) }),
    });
  });
  const dismissed = briefing.dismissed.map(({ id, title, file, reason }) =>
    JSON.stringify({ id, title, file, reason }),
  );
  // The conversation has had those of the top, but an edit may reach a new folder.
  const unseen = briefing.conventions?.filter(({ folder }) => folder || !briefing.isDelta);
  return paragraphs(
    mode === 'resumed' ? paragraphs(resumed, focusOf(briefing), conventionsPrompt(unseen)) : first,
    messagesPrompt(briefing.messages),
    briefing.isDelta && delta,
    quoting(priorOpen, 'open', open.join('\n')),
    briefing.open.some(({ proof }) => proof?.outcome === 'refuted') && disputed,
    quoting(priorDismissed, 'dismissed', dismissed.join('\n')),
    quoting(followup, 'followup', briefing.followup),
    material,
  );
}

const disputeOf = ({ reason, command, files }: Proof) => ({
  reason,
  ...(command && { passingTest: { command, files } }),
});

export function repairPrompt(problem: string): string {
  return fill(repair, { problem });
}

function revisionWanted({ artifact, split, isDelta }: Briefing): string {
  if (artifact === 'code')
    return 'a unified diff with your fixes, for `git apply` on the changed tree, or null if impractical';
  // A part of a document, rewritten, would pass for the whole.
  return split || isDelta ? 'null' : `the whole ${artifact}, revised, or null if it needs no change`;
}

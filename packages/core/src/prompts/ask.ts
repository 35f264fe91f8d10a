import type { Search } from '@adv-review/adapters/types';
import type { Manner } from '../ask/options.ts';
import type { Attempt } from '../result.ts';
import check from './ask-check.md?raw';
import contest from './ask-contest.md?raw';
import deep from './ask-deep.md?raw';
import degraded from './ask-degraded.md?raw';
import digest from './ask-digest.md?raw';
import evidence from './ask-evidence.md?raw';
import judge from './ask-judge.md?raw';
import material from './ask-material.md?raw';
import opening from './ask-opening.md?raw';
import quick from './ask-quick.md?raw';
import repair from './ask-repair.md?raw';
import request from './ask-request.md?raw';
import resumed from './ask-resumed.md?raw';
import searching from './ask-search.md?raw';
import system from './ask-system.md?raw';
import tree from './ask-tree.md?raw';
import writing from './ask-write.md?raw';
import { fill, marked, paragraphs, quoting } from './template.ts';

export const ASK_SYSTEM_PROMPT = system.trim();
export const UNANSWERED_BRIEF = degraded.trim();

const PLACES: Record<Search, string> = { web: 'the web', x: 'X', both: 'the web and X' };

type Access = Attempt['access'];

const reach = (access: Access) => (access === 'tree' ? tree : material);

export function askPrompt(question: string, manner: Manner, access: Access, resumes = false): string {
  const { depth = 'standard', search, result = 'digest', write, bestOf } = manner;
  const first = paragraphs(opening, search ? fill(searching, { where: PLACES[search] }) : reach(access));
  return paragraphs(
    write ? writing : resumes ? resumed : first,
    { quick, standard: undefined, deep }[depth],
    search && result !== 'evidence' && digest,
    search && result !== 'digest' && evidence,
    bestOf !== undefined && contest,
    quoting(request, 'request', question),
  );
}

export function checkPrompt(question: string, manner: Manner, report: string): string {
  return paragraphs(askPrompt(question, manner, 'material'), quoting(check, 'report', report));
}

export function judgePrompt(question: string, answers: string[], access: Access): string {
  const numbered = answers.map((answer, index) => `Answer ${index + 1}:\n${marked('answer', answer)}`);
  return paragraphs(judge, reach(access), quoting(request, 'request', question), ...numbered);
}

export const judgeRepairPrompt = (count: number): string => fill(repair, { count: String(count) });

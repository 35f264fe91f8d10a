import type { Search } from '@adv-review/adapters/types';
import type { Attempt } from '../../model/result.ts';
import { fill, marked, paragraphs, quoting } from '../../system/template.ts';
import type { AskMode } from './options.ts';
import check from './prompts/check.md?raw';
import contest from './prompts/contest.md?raw';
import deep from './prompts/deep.md?raw';
import degraded from './prompts/degraded.md?raw';
import digest from './prompts/digest.md?raw';
import evidence from './prompts/evidence.md?raw';
import judge from './prompts/judge.md?raw';
import material from './prompts/material.md?raw';
import opening from './prompts/opening.md?raw';
import quick from './prompts/quick.md?raw';
import repair from './prompts/repair.md?raw';
import request from './prompts/request.md?raw';
import resumed from './prompts/resumed.md?raw';
import searching from './prompts/search.md?raw';
import system from './prompts/system.md?raw';
import tree from './prompts/tree.md?raw';
import writing from './prompts/write.md?raw';

export const ASK_SYSTEM_PROMPT = system.trim();
export const UNANSWERED_BRIEF = degraded.trim();

const PLACES: Record<Search, string> = { web: 'the web', x: 'X', both: 'the web and X' };

type Access = Attempt['access'];

const reach = (access: Access) => (access === 'tree' ? tree : material);

export function askPrompt(question: string, mode: AskMode, access: Access, resumes = false): string {
  const { depth = 'standard', search, result = 'digest', write, bestOf } = mode;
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

export function checkPrompt(question: string, mode: AskMode, report: string): string {
  return paragraphs(askPrompt(question, mode, 'material'), quoting(check, 'report', report));
}

export function judgePrompt(question: string, answers: string[], access: Access): string {
  const numbered = answers.map((answer, index) => `Answer ${index + 1}:\n${marked('answer', answer)}`);
  return paragraphs(judge, reach(access), quoting(request, 'request', question), ...numbered);
}

export const judgeRepairPrompt = (count: number): string => fill(repair, { count: String(count) });

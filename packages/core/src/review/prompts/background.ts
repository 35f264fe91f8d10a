import type { CommitMessage, Convention } from '../../model/project.ts';
import { marked, paragraphs, quoting } from '../../system/template.ts';
import { folded, plural } from '../../system/units.ts';
import { type FittedConvention, fitConventions, fitMessages } from '../background.ts';
import commits from './commits.md?raw';
import forReviewers from './conventions.md?raw';

const PATHS_NAMED = 20;

const named = (paths: string[]) =>
  folded(
    paths.map((path) => JSON.stringify(path)),
    PATHS_NAMED,
  );

export function conventionsPrompt(
  conventions: Convention[] | undefined,
  introduction = forReviewers,
): string | undefined {
  const fitted = fitConventions(conventions);
  if (fitted.length === 0) return undefined;
  const leftOut = named(fitted.flatMap(({ text, paths }) => (text ? [] : paths)));
  return paragraphs(
    introduction,
    ...fitted.filter(({ text }) => text).map(quoteConvention),
    leftOut && `There was no room for ${leftOut}.`,
  );
}

function quoteConvention({ paths, folders, text, isCut }: FittedConvention): string {
  const scope = folders.includes('') ? 'every file' : `the files under ${named(folders)}`;
  return `${isCut ? 'The start of ' : ''}${named(paths)}, for ${scope}:\n${marked('conventions', text)}`;
}

export function messagesPrompt(messages: CommitMessage[] | undefined): string {
  const { texts, leftOut } = fitMessages(messages);
  return paragraphs(
    quoting(commits, 'commits', texts.map((text) => JSON.stringify(text)).join('\n')),
    leftOut > 0 && `There was no room for ${plural(leftOut, 'earlier message')}.`,
  );
}

// What `doctor` prints: one screen. The rest is in doctor-details.ts.
import { isToolOf, reviewerNamed } from '@adv-review/adapters';
import { setUpCommand } from '@adv-review/adapters/common/set-up';
import { type Diagnosis, duration, type InstalledCopy, oneLine, type ToolCheck } from '@adv-review/core';
import { hanging, padded, widthOf } from './layout.ts';
import type { Pen } from './pen.ts';

export type Examined = Diagnosis & { installed: InstalledCopy[] };
type Row = [mark: '✓' | '✗' | '-', label: string, text: string];
type Step = [text: string, command?: string];

const MARK_COLORS = { '✓': 'green', '✗': 'red', '-': 'dim' } as const;

export function renderDiagnosis(diagnosis: Examined, pen: Pen, columns: number): string {
  const { bold, cyan, dim } = pen.ink;
  const indented = (text: string) => hanging('  ', pen.sentence(text, columns - 2));
  const rows = [...toolRows(diagnosis), ...otherRows(diagnosis)];
  const width = Math.max(...rows.map(([, label]) => widthOf(label))) + 2;
  const [step, command] = nextStep(diagnosis);
  return [
    pen.sentence(readiness(diagnosis), columns, bold),
    diagnosis.oneSubscription ? indented(diagnosis.oneSubscription.join(' ')) : [],
    rows.flatMap(([mark, label, text]) =>
      hanging(`  ${pen.ink[MARK_COLORS[mark]](mark)} ${padded(label, width)}`, pen.sentence(text, columns - width - 4)),
    ),
    diagnosis.notes.flatMap(indented),
    [bold('Next'), ...indented(step), ...(command ? [`    ${cyan(command)}`] : [])],
    pen.sentence('For settings, paths and every fix: adv-review doctor --verbose', columns, dim),
  ]
    .flatMap((lines) => lines.join('\n') || [])
    .join('\n\n');
}

const isOfAuthor = ({ models }: ToolCheck, { author }: Diagnosis) =>
  models.length > 0 && models.every(({ vendor }) => author.some((each) => each === vendor));

const inChain = ({ chain, tools }: Diagnosis) =>
  chain.flatMap((name) => tools.filter(({ reviewer }) => reviewer === name));

export function readiness(diagnosis: Diagnosis): string {
  const first = inChain(diagnosis).find(({ state }) => state === 'ready');
  if (diagnosis.sandbox) return `Not ready: ${diagnosis.sandbox.message}`;
  if (!first) return "Not ready: no other vendor's model can review from here.";
  if (isOfAuthor(first, diagnosis))
    return `Ready: ${first.label} reviews its own vendor's work, marked as not independent.`;
  return diagnosis.oneSubscription
    ? `Ready: ${first.label} can review what you or another vendor's model wrote.`
    : `Ready: ${first.label} can review from here.`;
}

function toolRows(diagnosis: Diagnosis): Row[] {
  const { tools, chain } = diagnosis;
  const present = [...new Set([...inChain(diagnosis), ...tools])].flatMap((tool): Row[] => {
    const { reviewer, label, version, state, models, live } = tool;
    const name = oneLine([label, version].join(' '));
    if (state === 'trouble') return [['✗', name, troubleWith(tool)]];
    if (state !== 'ready') return [];
    const vendors = [...new Set(models.map(({ vendor }) => vendor))].join(', ');
    const unasked = isOfAuthor(tool, diagnosis) ? "the author's vendor, so not used" : 'not used from here';
    const facts = [vendors, !chain.includes(reviewer) && unasked, live && `answered in ${duration(live.ms)}`];
    return [['✓', name, facts.filter(Boolean).join(' · ')]];
  });
  const folded = (label: string, state: ToolCheck['state']): Row[] => {
    const names = tools.filter((tool) => tool.state === state).map(({ label }) => label);
    return names.length > 0 ? [['-', label, names.join(', ')]] : [];
  };
  return [...present, ...folded('Not installed', 'missing'), ...folded('Left out', 'excluded')];
}

function troubleWith({ live, login, models }: ToolCheck): string {
  const outcome = live?.outcome ?? models.find(({ coolDown }) => coolDown)?.coolDown?.outcome;
  if (outcome && outcome !== 'ok') return `its last call failed (${outcome})`;
  return !live && login?.state === 'logged-out' ? 'not logged in' : 'needs attention';
}

export const nameOf = ({ host, feature }: InstalledCopy) => (host === 'all' ? feature : `${host} ${feature}`);

/** A host without the skill is only one that the user has not chosen. */
const isUnchosen = ({ feature, state }: InstalledCopy) => feature === 'skill' && state === 'missing';
const isBroken = (copy: InstalledCopy) => copy.state !== 'current' && !isUnchosen(copy);

function otherRows({ prove, state, installed }: Examined): Row[] {
  const current = installed.filter(({ host, state }) => state === 'current' && host !== 'all').map(nameOf);
  const broken = installed.filter(isBroken).map((copy) => `${nameOf(copy)} (${copy.state})`);
  const rows: (Row | false)[] = [
    prove.works
      ? ['✓', 'prove', 'can run tests in a sandbox']
      : ['-', 'prove', 'has no sandbox here; reviews need none'],
    current.length > 0 && ['✓', 'Installed', [...new Set(current)].join(', ')],
    broken.length > 0 && ['✗', 'To repair', broken.join(', ')],
    !state.writable && ['✗', 'Runs', 'cannot be stored'],
  ];
  return rows.filter((row) => row !== false);
}

function nextStep(diagnosis: Examined): Step {
  const { ready, sandbox, state, tools, installed } = diagnosis;
  if (sandbox?.fix) return [sandbox.fix];
  const mend = (tool?: ToolCheck): Step | undefined => tool && [`${tool.label}: ${tool.fixes[0]}`];
  const troubled = [...inChain(diagnosis), ...tools].find(
    (tool) => tool.state === 'trouble' && !isOfAuthor(tool, diagnosis),
  );
  if (!ready) return mend(troubled) ?? addReviewer(diagnosis) ?? ['See why nobody is asked:', 'adv-review route'];
  if (!state.writable) return [`Make \`${state.path}\` writable.`];
  const broken = installed.find(isBroken);
  if (broken?.fix?.startsWith('adv-review ') && !broken.fix.includes(','))
    return [`Repair the ${nameOf(broken)}:`, broken.fix];
  if (broken) return [`\`${broken.path}\`: ${broken.fix}`];
  const hasNoSkill = installed.length > 0 && installed.every(isUnchosen);
  return (
    mend(troubled) ??
    (hasNoSkill
      ? ['Add the skill to your coding agents:', 'adv-review install']
      : ['Review your work:', 'adv-review review'])
  );
}

function addReviewer({ tools, author }: Diagnosis): Step | undefined {
  const reviewer = tools
    .flatMap(({ state, reviewer }) => (state === 'missing' && reviewerNamed(reviewer)) || [])
    .find((tool) => !isToolOf(tool, author));
  return (
    reviewer && [
      `For an independent review, set up another vendor's tool, such as ${reviewer.label}:`,
      setUpCommand(reviewer),
    ]
  );
}

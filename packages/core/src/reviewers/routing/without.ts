// Who may get nothing. Where it cannot be told whom a request would reach, it is not made.
import { hostNamed } from '@adv-review/adapters';
import { vendorsServing } from '@adv-review/adapters/common/services';
import { UNKNOWN_VENDOR, vendorOf, vendors } from '@adv-review/adapters/common/vendors';
import type { Reviewer } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import type { Exclusion } from '../../model/project.ts';
import { COPILOT } from '../../model/result.ts';
import type { Candidate } from '../installation/machine.ts';

/** A key's variable is often named after another vendor than the one that gets it. */
const VARIABLE = /\b[A-Z\d]+_\w+/g;

const says = ({ name, source }: Exclusion) => `${name} is left out by ${source}`;

function find({ without }: Settings, names: string[], service = ''): Exclusion | undefined {
  const reached = [...names, ...vendorsServing(service), ...(/copilot/i.test(service) ? [COPILOT] : [])];
  return without.find(({ name }) => reached.includes(name));
}

function findVendor({ without, reviewers }: Settings): Exclusion | undefined {
  const declared = Object.values(reviewers).map(({ vendor }) => vendor?.toLowerCase());
  return without.find(({ name }) => vendors.includes(name) || declared.includes(name));
}

/** Why a tool is not even started: it is named, or its maker is. */
export function whyToolExcluded({ name }: Reviewer, settings: Settings): string | undefined {
  const found = find(settings, [name, ...(hostNamed(name)?.authors({}) ?? [])], name);
  return found && says(found);
}

/** A request reaches the maker of the model, and whoever serves it. */
export function whyExcluded({ reviewer, model, machine }: Candidate, settings: Settings): string | undefined {
  if (settings.without.length === 0) return undefined;
  const { id, vendor } = model;
  const { baseUrl = '' } = machine.settings;
  const service = [
    ...(id ?? '').split('/').slice(0, -1),
    URL.canParse(baseUrl) ? new URL(baseUrl).hostname : '',
    reviewer.billing(model, machine).text.replace(VARIABLE, ''),
  ];
  const found = find(settings, [vendor.toLowerCase(), vendorOf(vendor), vendorOf(id ?? '')], service.join(' '));
  const name = id ?? 'its model';
  if (found) return `${name} would reach ${found.name}, which is left out by ${found.source}`;
  const doubt = vendor === UNKNOWN_VENDOR && findVendor(settings);
  return doubt
    ? `the vendor of ${name} cannot be told, and ${says(doubt)}; name it in the config file, as reviewers.${reviewer.name}.vendor`
    : undefined;
}

/** The candidate, kept from falling back to a model that is left out. */
export function restricted(candidate: Candidate, settings: Settings): Candidate {
  if (settings.without.length === 0) return candidate;
  const { secondChoice: id, ...first } = candidate.model;
  const keepsSecond = id && !whyExcluded({ ...candidate, model: { id, vendor: first.vendor } }, settings);
  const excluded = settings.without.map(({ name }) => name);
  return { ...candidate, model: keepsSecond ? candidate.model : first, excluded };
}

/** GitHub chooses the model of its reviewer of pull requests, and does not say which. */
export function whyCopilotExcluded(settings: Settings): string | undefined {
  const named = find(settings, [], COPILOT);
  if (named) return says(named);
  const doubt = findVendor(settings);
  return doubt && `GitHub does not say whose model it uses, and ${says(doubt)}`;
}

import type { Reviewer } from '../types.ts';
import { reader } from './events.ts';
import { invoke, rejectedFlags } from './invocation.ts';
import { catalogue, defaultModels, login, namedModel } from './models.ts';
import { billing, hasPlan } from './providers.ts';
import { readSetup } from './setup.ts';
import { program } from './wrapper.ts';

export { host } from './host.ts';

export const reviewer: Reviewer = {
  name: 'pi',
  aliases: [],
  label: 'Pi',
  hasManyVendors: true,
  command: 'pi',
  program,
  variables: { models: 'PI_MODELS', effort: 'PI_THINKING' },
  fixes: {
    install: 'npm install -g @earendil-works/pi-coding-agent',
    login: 'pi auth login xai',
    update: 'pi update self',
  },
  oldestVersion: '1.3.0',
  maxPromptBytes: 1_100_000,
  can: { useTools: true, resume: true, search: [] },
  defaultModels,
  namedModel,
  catalogue,
  login,
  billing,
  hasLogin(machine) {
    const setup = readSetup(machine);
    return setup.providers.some((provider) => hasPlan(provider, setup));
  },
  rejectedFlags,
  invoke,
  reader,
};

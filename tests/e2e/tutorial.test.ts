import { test } from 'vitest';
import { CLI } from '../support/world/programs.ts';
import { followTutorial } from './tutorial.ts';

test('the tutorial leads from a finding to SHIP and a push, with the output that it shows', () =>
  followTutorial(['node', CLI]));

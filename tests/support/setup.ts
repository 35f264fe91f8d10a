import { afterAll } from 'vitest';
import { closeWorlds } from './world/world.ts';

afterAll(closeWorlds);

import { SLOW, testScenarios } from '../e2e/scenarios.ts';

for (const reviewer of SLOW) testScenarios(reviewer);

import { QUICK, testScenarios } from './scenarios.ts';

for (const reviewer of QUICK) testScenarios(reviewer);

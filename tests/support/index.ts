export { inTurn, receiptsIn, reviewer, reviewOf } from './model/scripts.ts';
export { type ScriptedModel, startScriptedModel } from './model/server.ts';
export type { ModelRequest, Script, Step } from './model/types.ts';
export { addApi, addFakeCodex, createWorld } from './world/create.ts';
export { COLLECT_GARBAGE } from './world/garbage.ts';
export { addNpm } from './world/npm.ts';
export { CHECKOUT, CLI, productNode } from './world/programs.ts';
export { dummyKey, type ToolName } from './world/tools.ts';
export type { World } from './world/world.ts';

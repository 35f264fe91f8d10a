import { randomBytes } from 'node:crypto';
import type { Block, Json, ModelRequest, Step, Turn } from './types.ts';

export const ANSWER_CALL = 'call_answer';
export const TOKENS = { input: 100, output: 20 };

export const newId = (prefix: string) => `${prefix}_${randomBytes(6).toString('hex')}`;

export function findAnswerTool(tools: ModelRequest['tools']) {
  // ReportFindings is one of Claude Code's everyday tools, and only looks like ours.
  return tools.find(
    ({ name, parameters }) =>
      name === 'StructuredOutput' || (name !== 'ReportFindings' && parameters?.properties?.findings),
  );
}

export function composeTurn(steps: Step[], request: ModelRequest): Turn {
  const blocks = steps.flatMap((step) => blocksOf(step, request));
  const has = (kind: Block['kind']) => blocks.some((block) => block.kind === kind);
  let ending: Turn['ending'] = has('call') ? 'call' : 'done';
  if (has('refusal')) ending = 'refusal';
  if (steps.some((step) => step.truncated)) ending = 'limit';
  return { model: steps.find((step) => step.model)?.model ?? request.model, blocks, ending };
}

function* eachBlock(step: Step, request: ModelRequest): Generator<Block> {
  if (step.text !== undefined) yield { kind: 'text', text: step.text, annotations: step.annotations };
  if (step.refusal) yield { kind: 'refusal', text: step.refusal };
  if (step.answer) {
    const input = fillIn(step.answer, request.schema);
    const tool = findAnswerTool(request.tools);
    yield tool
      ? { kind: 'call', id: newId(ANSWER_CALL), name: tool.name, input }
      : { kind: 'text', text: JSON.stringify(input) };
  }
  const { tool: name, namespace, repo, input = {} } = step;
  if (name) yield { kind: 'call', id: newId('call'), name, namespace, input };
  if (repo) yield { kind: 'call', id: newId('call'), ...repositoryTool(repo, input, request) };
  if (step.shell) yield { kind: 'call', id: newId('call'), ...shellTool(step.shell, request) };
}

const blocksOf = (step: Step, request: ModelRequest) => [...eachBlock(step, request)];

function repositoryTool(name: string, input: Json, { tools }: ModelRequest) {
  if (tools.some((tool) => tool.name === 'use_tool')) {
    return { name: 'use_tool', input: { tool_name: `repo__${name}`, tool_input: input } };
  }
  const names = [name, `mcp__repo__${name}`, `repo_${name}`, `repo-${name}`];
  const offered = tools.find((tool) => names.includes(tool.name));
  return { name: offered?.name ?? `repo_${name}`, namespace: offered?.namespace, input };
}

function shellTool(command: string, request: ModelRequest): { name: string; input: Json } {
  const inputs: Record<string, Json> = {
    exec_command: { cmd: command },
    // Codex's code mode: the model writes JavaScript, which calls the real tools.
    exec: `const result = await tools.exec_command({ cmd: ${JSON.stringify(command)} }); text(result);`,
    run_terminal_command: { command, description: 'Run a command' },
    run_shell_command: { command },
    Bash: { command },
    bash: { command, description: 'Run a command' },
  };
  const offered = Object.keys(inputs).find((name) => request.tools.some((tool) => tool.name === name));
  const name = offered ?? (request.api === 'messages' ? 'Bash' : 'bash');
  return { name, input: inputs[name] };
}

/** Adds what a strict schema requires and the script left out. */
function fillIn(given: Json, schema: Json): Json {
  if (!schema || given === null) return given;
  const choices: Json[] = schema.anyOf ?? [schema];
  const types = choices.flatMap((choice) => choice.type);
  if (given === undefined && types.includes('null')) return null;
  const [shape] = choices;
  if (types[0] === 'array' && Array.isArray(given ?? [])) return (given ?? []).map((x: Json) => fillIn(x, shape.items));
  if (types[0] === 'object' && typeof (given ?? {}) === 'object') {
    const filled = { ...given };
    for (const key of shape.required ?? []) filled[key] = fillIn(filled[key], shape.properties?.[key]);
    return filled;
  }
  const blanks: Json = { string: '', boolean: true };
  return given ?? shape.enum?.[0] ?? blanks[types[0]] ?? 1;
}

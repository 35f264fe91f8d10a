// Runs inside OpenCode. `opencode run --format json` says nothing of retries, of a reply in progress or of which model
// answered, and ignores an effort that the model does not take, so this adds lines of its own to stdout.

const report = (event) => process.stdout.write(`${JSON.stringify(event)}\n`);

/** Every API names its model in one of the first events of a stream. */
async function reportModel(response) {
  let text = '';
  for await (const chunk of response.body) {
    text += Buffer.from(chunk).toString();
    const model = /"model(?:Version)?": ?"([^"]+)"/.exec(text)?.[1];
    if (model) return report({ type: 'answering', model });
  }
}

const matches = (pattern, name) =>
  new RegExp(
    `^${pattern
      .replace(/[^\w*?]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.')}$`,
  ).test(name);

/** Of the rules that fit a tool, the last decides. Nobody is there to approve one that says `ask`. */
function isDenied(tool, rules) {
  const [, action = 'allow'] = rules.findLast(([pattern]) => matches(pattern, tool)) ?? [];
  return (action['*'] ?? action) !== 'allow';
}

export default async function advReview(_input, { agent, system, mcp, tools, efforts }) {
  const partTypes = new Map();
  let reportedAt = 0;
  const send = globalThis.fetch;
  globalThis.fetch = async (...request) => {
    const response = await send(...request);
    const isStream = response.ok && response.headers.get('content-type')?.includes('text/event-stream');
    if (isStream) reportModel(response.clone()).catch(() => {});
    return response;
  };

  return {
    // An employer's config is laid over ours. What it adds goes, and what it denies of ours stays denied.
    async config(config) {
      // The agent's `*` is our own.
      const { '*': _, ...ofAgent } = config.agent[agent].permission;
      const rules = [config.permission ?? {}, ofAgent].flatMap(Object.entries);
      const isOff = Object.keys(mcp).some((name) => config.mcp?.[name]?.enabled === false);
      const isAllowed = !isOff && !tools.some((tool) => isDenied(tool, rules));
      // Without `doom_loop`, the same call three times in a row ends the run. The runner has limits of its own.
      const allowed = isAllowed && tools.length > 0 ? [...tools, 'doom_loop'] : [];
      const permission = { '*': 'deny', ...Object.fromEntries(allowed.map((name) => [name, 'allow'])) };
      Object.assign(config, { mcp: isAllowed ? mcp : {}, instructions: [], permission });
      config.agent[agent].permission = permission;
    },

    async 'experimental.chat.system.transform'(_request, output) {
      output.system.splice(0, output.system.length, system);
    },

    async 'chat.params'(request, output) {
      // OpenCode falls back on its default agent, with every tool, when it cannot find the one named.
      if (request.agent !== agent) throw new Error(`adv-review stopped a call by the agent ${request.agent}.`);
      const { variants = {} } = request.model;
      Object.assign(output.options, variants[efforts.find((effort) => effort in variants)]);
      report({ type: 'guarded' });
    },

    async event({ event: { type, properties } }) {
      if (type === 'session.status' && properties.status.type === 'retry') report(properties.status);
      if (type === 'message.part.updated') partTypes.set(properties.part.id, properties.part.type);
      if (type !== 'message.part.delta' || Date.now() - reportedAt < 1000) return;
      reportedAt = Date.now();
      report({ type: 'progress', thinking: partTypes.get(properties.partID) === 'reasoning' });
    },
  };
}

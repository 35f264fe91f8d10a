// adv-review's stop gate for OpenCode. To remove it: adv-review uninstall opencode --gate stop
import { execFile } from 'node:child_process';

const { command } = globalThis.SETTINGS;

function runGate(payload) {
  return new Promise((resolve, reject) => {
    const gate = execFile(command[0], command.slice(1), (error, stdout) => (error ? reject(error) : resolve(stdout)));
    gate.stdin.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((stdout) => JSON.parse(stdout || '{}'))
    .catch((error) => ({ systemMessage: `⚠️ adv-review: the latest change was NOT reviewed. ${error.message}` }));
}

export default async ({ client, directory }) => {
  /** By session, the turn that is to be reviewed when it ends. */
  const turns = new Map();
  const subagents = new Set();
  const sentBack = new Set();
  let reviews = Promise.resolve();
  let isClosing = false;

  async function review(id, { agent, model, isSentBack }) {
    const payload = { cwd: directory, session_id: id, stop_hook_active: isSentBack };
    const { reason, systemMessage } = await runGate({ ...payload, model: `${model.providerID}/${model.modelID}` });
    // `opencode run` ends with the turn, and its agent cannot be sent back.
    if (isClosing)
      return process.stderr.write([reason, systemMessage].map((text) => (text ? `${text}\n` : '')).join(''));
    if (systemMessage) {
      const variant = systemMessage.includes('⚠') ? 'warning' : 'info';
      await client.tui.showToast({ body: { message: systemMessage, variant, duration: 15_000 } });
    }
    if (!reason) return;
    sentBack.add(id);
    await client.session.promptAsync({ path: { id }, body: { agent, model, parts: [{ type: 'text', text: reason }] } });
  }

  return {
    async 'chat.message'(_input, { message: { sessionID, agent, model } }) {
      if (!subagents.has(sessionID)) turns.set(sessionID, { agent, model, isSentBack: sentBack.delete(sessionID) });
    },
    async event({ event: { type, properties } }) {
      const id = properties.sessionID;
      if (/^session\.(created|updated)$/.test(type) && properties.info.parentID) subagents.add(properties.info.id);
      // The user has stopped the agent. The next stop reviews what it left.
      if (type === 'session.error' && properties.error?.name === 'MessageAbortedError') turns.delete(id);
      const turn = type === 'session.idle' && turns.get(id);
      if (!turn) return;
      turns.delete(id);
      reviews = reviews.then(() => review(id, turn)).catch((error) => console.error(`adv-review: ${error}`));
    },
    async dispose() {
      isClosing = true;
      await reviews;
    },
  };
};

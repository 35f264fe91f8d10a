// The host's side of a gate: who has called, about which folders, and how to answer.
import { hooksOf, senderOf } from '@adv-review/adapters';
import type { AgentGate, HookCall, Host, Ruling } from '@adv-review/adapters/host';
import type { Env } from '@adv-review/adapters/types';
import { readIfThere, remove, saveText } from '../../system/files.ts';
import { paragraphs } from '../../system/template.ts';
import { hasInstalled } from '../install/record.ts';
import { gatePath } from './idle.ts';

const PASSED = /^adv-review: .* was reviewed\b.*$/gm;

/** `named` is the host that the hook was set up for. `calls` is undefined for a payload that cannot be read. */
export function readHook(gate: AgentGate, payload: string, named: string | undefined, env: Env) {
  const sender = senderOf(payload);
  const host = sender?.name ?? named;
  const hooks = hooksOf(host);
  const calls = sender && standsAside(sender, gate, named, env) ? [] : hooks.read(payload, readIfThere);

  function reply(rulings: Ruling[]): object[] {
    if (rulings.length === 0) return [];
    const [block, notice] = (['block', 'notice'] as const).map((part) =>
      paragraphs(...rulings.map((each) => each[part])),
    );
    const ruling = hooks.hidesNotices ? throughAgent({ block, notice }, calls?.[0], env) : { block, notice };
    return ruling.block || ruling.notice ? hooks.reply(gate, ruling) : [];
  }
  return { host, calls, reply };
}

/** Some hosts also run Claude Code's hooks. That serves as their gate, unless they can have none or have their own. */
function standsAside({ name, wiring }: Host, gate: AgentGate, named: string | undefined, env: Env): boolean {
  return !wiring.features[gate] || (name !== named?.toLowerCase() && hasInstalled(env, name, gate));
}

/** A warning costs the agent a turn, whose end would bring the same warning. So it is never sent twice in a row. */
function throughAgent({ block, notice = '' }: Ruling, call: HookCall | undefined, env: Env): Ruling {
  const warning = notice.replace(PASSED, '').trim();
  const mark = gatePath(env, 'warned', call?.session);
  const wasWarned = call?.sentBack !== false && readIfThere(mark) !== undefined;
  remove(mark);
  if (block || !warning) return { block: paragraphs(block, warning) };
  const mayWarn = !wasWarned && (saveText(mark, '') || call?.sentBack === false);
  return mayWarn ? { block: paragraphs(warning, 'Tell the user this, and change nothing because of it.') } : {};
}

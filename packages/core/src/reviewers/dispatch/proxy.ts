import { BlockList, isIPv4 } from 'node:net';
import type { Env } from '@adv-review/adapters/types';
import { type Dispatcher, EnvHttpProxyAgent } from 'undici';

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** undici reads names in NO_PROXY, but not ranges such as `10.0.0.0/8`. */
function isInRanges(hostname: string, noProxy: string): boolean {
  const ranges = new BlockList();
  for (const [, address = '', bits] of noProxy.matchAll(/([\d.]+)\/(3[0-2]|[12]?\d)\b/g)) {
    if (isIPv4(address)) ranges.addSubnet(address, Number(bits));
  }
  return isIPv4(hostname) && ranges.check(hostname);
}

/** Connects to `url` as the call's own variables say. The process's may be another caller's. */
export function dispatcherFor({ protocol, hostname }: URL, env: Env): Dispatcher {
  const read = (name: string) => (env[name] || env[name.toUpperCase()] || '').trim();
  const names = [...(protocol === 'https:' ? ['https_proxy'] : []), 'http_proxy', 'all_proxy'];
  const named = names.map(read).find(Boolean) ?? '';
  // As curl reads them: the scheme may be left out, and undici's SOCKS always leaves names to the proxy.
  const proxy = named.replace(/^(?!\w+:\/\/|$)/, 'http://').replace(/^socks5h:/, 'socks5:');
  const noProxy = read('no_proxy');
  // A proxy on another machine cannot reach this one's localhost, and would get the code for nothing.
  const isOutOfReach = LOOPBACK.test(hostname) && !(URL.canParse(proxy) && LOOPBACK.test(new URL(proxy).hostname));
  const via = isOutOfReach || isInRanges(hostname, noProxy) ? '' : proxy;
  if (via && !URL.canParse(via)) throw new Error('The proxy that the environment names is not a valid URL.');
  // Most proxies tunnel only to port 443.
  return new EnvHttpProxyAgent({ httpProxy: via, httpsProxy: '', noProxy, proxyTunnel: false });
}

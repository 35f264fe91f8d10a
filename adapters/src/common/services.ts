import type { Vendor } from '../types.ts';
import { vendors } from './vendors.ts';

/** What else a vendor's services are called, in providers' ids, host names and bills. */
const OTHER_NAMES: Record<Vendor, string> = {
  alibaba: 'aliyuncs|dashscope',
  amazon: 'amazonaws|aws|bedrock',
  google: 'googleapis|vertex',
  microsoft: 'azure|copilot|github|githubcopilot',
  moonshot: 'kimi',
  openai: 'chatgpt',
  xai: 'x\\.ai',
  zai: 'bigmodel|z\\.ai',
};

/** The vendors whose services a text names. Many serve other vendors' models, and get the request all the same. */
export function vendorsServing(text: string): Vendor[] {
  return vendors.filter((vendor) =>
    new RegExp(`\\b(${vendor}(ai)?|${OTHER_NAMES[vendor] ?? vendor})\\b`, 'i').test(text),
  );
}

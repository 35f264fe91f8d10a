import type { Machine, Model } from '../types.ts';
import { UNKNOWN_VENDOR, vendorOf } from './vendors.ts';

/** The id tells the vendor where it can; the user's `vendor` setting speaks for the rest. */
export function modelOf(id: string, { settings }: Machine): Model {
  const vendor = vendorOf(id);
  return { id, vendor: vendor === UNKNOWN_VENDOR ? (settings.vendor ?? vendor) : vendor };
}

/** For a tool that names its models `provider/model`. */
export const providerOf = (id: string | null) => id?.split('/')[0] ?? '';

import type { Bill } from '../types.ts';

export const onPlan = (text: string): Bill => ({ kind: 'plan', text });
export const onKey = (text: string): Bill => ({ kind: 'key', text });
export const onAmbientKey = (text: string): Bill => ({ ...onKey(text), ambient: true });
export const onOther = (text: string): Bill => ({ kind: 'other', text });

export const NOBODY = onOther('no login or key found');

/** A key that goes with a gateway is one that the user chose. */
export const viaGateway = ({ kind, text }: Bill): Bill => ({ kind, text: `${text}, through your gateway` });

import type { Bill } from '../types.ts';

export const onPlan = (text: string): Bill => ({ kind: 'plan', text });
export const onKey = (text: string): Bill => ({ kind: 'key', text });
export const onOther = (text: string): Bill => ({ kind: 'other', text });

export const NOBODY = onOther('no login or key found');

export const viaGateway = (bill: Bill): Bill => ({ ...bill, text: `${bill.text}, through your gateway` });

const file = 'refunds.py';

export const SUMMARY = 'Scripted reply: do not ship. Anyone can refund any order, and a timeout can pay out twice.';

export const FINDINGS = [
  {
    severity: 'P0',
    title: 'Any signed-in user can refund any order',
    file,
    line: 5,
    quote: 'order = db.orders.get(order_id)',
    problem: "The change drops the check that the order is the caller's, and `user` is no longer read.",
    impact: "Guessing an id is enough to refund somebody else's order.",
    recommendation: 'Restore the `order.owner_id != user.id` check before anything is paid.',
  },
  {
    severity: 'P1',
    title: 'A retry after a timeout can pay the refund twice',
    file,
    line: 10,
    quote: 'gateway.refund(order.charge_id, cents)',
    problem: 'A call that timed out may have gone through, and the retry has no idempotency key.',
    impact: 'One slow response pays up to three refunds. Three real failures are recorded as a success.',
    recommendation: 'Send one idempotency key on every try, and raise after the last.',
  },
  {
    severity: 'P1',
    title: 'Partial refunds can add up to more than was paid',
    file,
    line: 6,
    quote: 'if cents > order.total_cents:',
    problem: 'The limit ignores earlier refunds, and `refunded_cents` is overwritten instead of increased.',
    impact: 'Two refunds of 60% both pass, and the order shows only the second.',
    recommendation: 'Compare with what is left, and add to `refunded_cents` in the same transaction.',
  },
];

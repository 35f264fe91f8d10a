import { oneLine } from '@adv-review/core/system/controls';
import type { Offer } from '@adv-review/core/workflows/doctor/models';
import { alignColumns } from './layout.ts';

export function renderOffers(offers: Offer[]): string {
  if (offers.length === 0) return 'No reviewer is installed. adv-review doctor says how to get one.';
  const rows = offers.flatMap(({ reviewer, models }) =>
    models.length === 0
      ? [['', reviewer, '(none; see adv-review doctor)']]
      : models.map(({ id, vendor, chosen }) => [chosen ? '*' : '', reviewer, oneLine(id ?? '(its default)'), vendor]),
  );
  const legend = '* is what a review would try. Name another with --with REVIEWER:MODEL.';
  return [...alignColumns([['', 'REVIEWER', 'MODEL', 'VENDOR'], ...rows]), '', legend].join('\n');
}

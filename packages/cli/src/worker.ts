import { text } from 'node:stream/consumers';
import { work } from '@adv-review/core';
import { interruption } from './signals.ts';

const signal = interruption();
text(process.stdin).then((handover) => work(handover, { env: process.env, signal }));

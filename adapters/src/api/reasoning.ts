const { raw } = String;

/** What opens and closes reasoning that a server has left in the text. */
function tokensFor(tags: string): RegExp {
  const opens = raw`<(?:\w{1,10}:)?(?:${tags})>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel\|?>(?:analysis|thought)`;
  const closes = raw`<\/(?:\w{1,10}:)?(?:${tags})>|\[\/THINK\]|◁\/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>`;
  // gpt-oss, with its markers and with them dropped.
  const final = raw`<\|channel\|>final[^\n]{0,40}?<\|message\|>|assistantfinal`;
  return new RegExp(raw`(${opens})|(${closes}|${final})|\\.|["\n]|\x60{3}`, 'gi');
}
const IN_PROSE = tokensFor('think');
// A caller who wants prose may have asked for these other tags.
const BEFORE_JSON = tokensFor('think|thinking|thoughts?|reasoning|analysis|reflection|scratchpad');

interface Marker {
  start: number;
  end: number;
  opens: boolean;
}

/** A marker between words, or in quotes of its own, is being talked about. */
function isMentioned(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2)];
  return (
    /^[^`]?`\|`[^`]?$|'\|'/.test(`${before}|${after}`) || (/[^\s.!?] $/.test(before) && /^( [a-z]|[.,;:)])/.test(after))
  );
}

/**
 * A review may quote a marker from the code, and cutting there would lose findings. Reasoning need not close its quotes,
 * but an answer does, so a marker is inside a string or a code block when an odd number of their ends follow it.
 */
function markersIn(text: string, tokens: RegExp): Marker[] {
  const markers: Marker[] = [];
  const first = text.search(/\S/);
  let inString = false;
  let inBlock = false;
  for (const { 0: token, 1: opens, 2: closes, index: start } of [...text.matchAll(tokens)].reverse()) {
    const end = start + token.length;
    if (token === '"' || token === '\n') inString = token === '"' && !inString;
    else if (token === '```') inBlock = inString ? inBlock : !inBlock;
    else if ((opens || closes) && (start === first || !(inString || inBlock || isMentioned(text, start, end)))) {
      markers.push({ start, end, opens: Boolean(opens) });
    }
  }
  return markers.reverse();
}

/** The answer alone. Where the prompt's template opens the reasoning, the text only closes it. */
export function withoutReasoning(text: string, wantsJson: boolean): string {
  const markers = markersIn(text, wantsJson ? BEFORE_JSON : IN_PROSE);
  if (markers.length === 0) return text;
  let answer = '';
  let from = 0;
  let opened: number | undefined;
  for (const { start, end, opens } of markers) {
    if (opens) opened ??= start;
    else {
      answer = opened === undefined ? '' : answer + text.slice(from, opened);
      from = end;
      opened = undefined;
    }
  }
  const isUnfinished = opened !== undefined && !text.slice(from, opened).trim();
  return (isUnfinished ? answer : answer + text.slice(from)).trimStart();
}

const PRINTABLE = String.raw`[^\0-\x1f\x7f-\x9f]`;

// Without the `u` flag, with which V8 runs out of stack on a very long sequence.
const CONTROLS = new RegExp(
  [
    // OSC, DCS, SOS, PM and APC. One that is never ended takes the rest of its line, and no more.
    String.raw`\x1b[\]PX^_]${PRINTABLE}*(?:\x07|\x1b\\|\x9c)?`,
    // Their one-character forms also come from text decoded wrongly, so the text after them goes only if it is ended.
    String.raw`[\x90\x98\x9d-\x9f]${PRINTABLE}*(?:\x07|\x1b\\|\x9c)`,
    String.raw`(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?`,
    String.raw`\x1b[ -/]*[0-~]`,
    String.raw`[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]`,
    // Tag characters spell out text that a model reads and a person cannot see. A lone first half goes too, or what
    // is removed after it would join it to its second.
    String.raw`\udb40(?![\udc80-\udfff])[\udc00-\udc7f]?`,
  ].join('|'),
  'g',
);

/** Removes terminal escapes, control characters other than tab and line feed, and bidirectional controls. */
export const stripControls = (text: string): string => text.replace(CONTROLS, '');

/** Without terminal escapes, and with `\n` for every kind of line end. */
export const clean = (text: string): string => stripControls(text.replace(/\r\n?|[\u2028\u2029]/g, '\n'));

export const oneLine = (text: string): string => clean(text).replace(/\s+/g, ' ').trim();

// Times one cold call of the built library's matcher, on lists as long as the argument says.
const { matchFindings } = require('../../dist/index.cjs');

const THINGS = 'session token cache queue invoice upload webhook migration cursor lock tenant retry'.split(' ');
const FAULTS = ['is never checked', 'leaks on error', 'races with a second writer', 'is lost after a restart'];

const finding = (number, turn) => {
  const [thing, other] = [THINGS[number % THINGS.length], THINGS[(number * 7 + turn) % THINGS.length]];
  const fault = FAULTS[number % FAULTS.length];
  return {
    title: `The ${thing} in handler${number} ${fault}`,
    problem: `When the ${other} is empty, update${number}() returns early, so the ${thing} ${fault} and callers see stale data.`,
    file: `src/${thing}/file${number % 40}.ts`,
    line: number + turn,
    quote: `await ${thing}Store.update${number}(${other});`,
  };
};
const [a, b] = [0, 1].map((turn) =>
  Array.from({ length: Number(process.argv[2]) }, (_, number) => finding(number, turn)),
);

const started = performance.now();
matchFindings(a, b);
console.error(performance.now() - started);

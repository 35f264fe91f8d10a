/** A machine made of these files and variables, whose tool prints `stdout` for every probe. */
export function describedMachine({ files = {}, env = {}, settings = {}, stdout = '', executable = null } = {}) {
  const probes = [];
  const slashed = (path: string) => path.replaceAll('\\', '/');
  return {
    env,
    settings,
    executable,
    probes,
    home: '/home',
    projectFolders: ['/project'],
    isTracked: async () => false,
    platform: 'linux',
    readFile: (path) => files[slashed(path)],
    listFolder: (path) => {
      const prefix = `${slashed(path)}/`;
      return Object.keys(files).flatMap((file) =>
        file.startsWith(prefix) ? file.slice(prefix.length).split('/', 1) : [],
      );
    },
    probe: async (args, options) => {
      probes.push({ args, ...options });
      return { exitCode: 0, stdout, stderr: '' };
    },
  };
}

export const someCall = (more = {}) => ({
  system: 'Review.',
  prompt: 'Hello.',
  effort: 'high',
  repository: null,
  scratch: '/scratch',
  emptyFolder: '/empty',
  timeoutMs: 0,
  ...more,
});

/** How a reviewer's reader ends on these events, followed by a clean exit. */
export function endingOf(reviewer, events, call = {}) {
  const reader = reviewer.reader(someCall(call));
  const signals = events.map((event) => reader.event(event));
  const ending = signals.find((signal) => signal?.kind === 'answer' || signal?.kind === 'failure');
  return ending ?? reader.end({ exitCode: 0, stdout: '', stderr: '' });
}

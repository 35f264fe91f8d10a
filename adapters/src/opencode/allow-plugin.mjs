// Approves adv-review's review commands in OpenCode. To remove it: adv-review uninstall opencode --allow
const { program, reviewCommands } = globalThis.SETTINGS;

/** One action for everything is short for a table. */
const asTable = (rules = {}) => (typeof rules === 'string' ? { '*': rules } : rules);

export default async () => ({
  async config(config) {
    const permission = asTable(config.permission);
    const bash = asTable(permission.bash);
    const otherwise = bash['*'] ?? asTable(permission['*'])['*'];
    // The last rule that matches wins. A redirection would let the command write any file.
    const ours = Object.fromEntries(reviewCommands.map((name) => [`${program} ${name} *`, 'allow']));
    config.permission = { ...permission, bash: { ...bash, ...ours, [`${program} *>*`]: otherwise ?? 'allow' } };
  },
});

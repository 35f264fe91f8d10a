/** Aborts on Ctrl-C, SIGTERM or a hang-up, so that a run can end its reviewers and be stored. A second one kills. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => controller.abort());
  return controller.signal;
}

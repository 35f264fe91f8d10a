/** `Promise.all`, but a cancelled run goes on only once each of its reviewers is gone. */
export async function allEnded<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

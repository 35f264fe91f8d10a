/** One line for each group of events, which are named `group: event`. */
export function printCounts(counts: Map<string, number>) {
  const sorted = [...counts].sort(([a], [b]) => a.localeCompare(b));
  for (const [group, entries] of Map.groupBy(sorted, ([event]) => event.split(': ')[0]))
    console.log(`${group}: ${entries.map(([event, count]) => `${event.split(': ')[1]} ${count}`).join(', ')}`);
}

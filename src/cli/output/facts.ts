import { print } from './terminal';

/** Names and values in two columns. A null value is left out. */
export function printFacts(facts: Record<string, string | number | null>): void {
  const shown = Object.entries(facts).filter(([, value]) => value !== null);
  const width = Math.max(...shown.map(([name]) => name.length));
  for (const [name, value] of shown) {
    print(`${name.padEnd(width)}  ${typeof value === 'number' ? value.toLocaleString('en') : value}`);
  }
}

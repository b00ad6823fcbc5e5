import type { ReactElement } from 'react';

export default function BenchmarkPage(): ReactElement {
  return <h1>Benchmark</h1>;
}

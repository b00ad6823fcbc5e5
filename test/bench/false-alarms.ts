/** How often the paired tests call two equal models different at p < 0.05. The argument is the number of trials. */
import { EQUAL_MODELS, rejectionRate } from '../unit/stats/simulate';

const trials = Number(process.argv.at(-1)) || 4000;
for (const [name, measure, design] of EQUAL_MODELS) {
  console.log(`${(100 * rejectionRate(measure, design, trials)).toFixed(1)}%  ${name}`);
}

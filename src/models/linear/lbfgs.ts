import { addScaled, difference, dot } from './vector-maths';

export interface Objective {
  evaluate(point: Float64Array): { value: number; gradient: Float64Array };
  /** Multiplies by a rough inverse of the Hessian. */
  precondition(vector: Float64Array): Float64Array;
}

interface Memory {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

const MEMORIES = 6;
const MAX_HALVINGS = 30;

/** The two-loop recursion of Nocedal and Wright, algorithm 7.4: the inverse Hessian's estimate times the gradient. */
function newtonStep(objective: Objective, gradient: Float64Array, memories: Memory[]): Float64Array {
  const rest = gradient.slice();
  const shares: number[] = [];
  for (const { step, change, curvature } of memories.toReversed()) {
    shares.unshift(dot(step, rest) / curvature);
    addScaled(rest, -shares[0], change);
  }
  const result = objective.precondition(rest);
  const latest = memories.at(-1);
  if (latest) {
    const stretch = latest.curvature / dot(latest.change, objective.precondition(latest.change));
    addScaled(result, stretch - 1, result);
  }
  for (const [index, { step, change, curvature }] of memories.entries()) {
    addScaled(result, shares[index] - dot(change, result) / curvature, step);
  }
  return result;
}

/** L-BFGS with a backtracking line search. It stops early once a step promises under `tolerance` of the value. */
export function minimise(
  objective: Objective,
  start: Float64Array,
  iterations: number,
  tolerance: number,
): Float64Array {
  const memories: Memory[] = [];
  let current = { point: start, ...objective.evaluate(start) };

  const searchLine = (direction: Float64Array, slope: number): typeof current | null => {
    for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
      const length = 0.5 ** halvings;
      const point = current.point.slice();
      addScaled(point, -length, direction);
      const next = { point, ...objective.evaluate(point) };
      if (next.value <= current.value - 1e-4 * length * slope) return next;
    }
    return null;
  };

  for (let iteration = 0; iteration < iterations; iteration++) {
    const direction = newtonStep(objective, current.gradient, memories);
    const slope = dot(direction, current.gradient);
    const next = slope > tolerance * current.value ? searchLine(direction, slope) : null;
    if (!next) break;
    const step = difference(next.point, current.point);
    const change = difference(next.gradient, current.gradient);
    const curvature = dot(step, change);
    if (curvature > 0) memories.push({ step, change, curvature });
    if (memories.length > MEMORIES) memories.shift();
    current = next;
  }
  return current.point;
}

// One workgroup runs one rank through all its steps, with the state and the gates in workgroup memory.

@group(0) @binding(0) var<storage, read> plan: array<u32>;
@group(0) @binding(1) var<storage, read> weight: array<vec4f>;          // [4 · LANES, WIDE]
@group(0) @binding(2) var<storage, read_write> gates: array<vec4f>;     // [rows, WIDE]
@group(0) @binding(3) var<storage, read_write> memories: array<vec4f>;  // [rows, LANES]
@group(0) @binding(4) var<storage, read> inputs: array<vec4f>;          // [rows, WIDE]
@group(0) @binding(5) var<storage, read> bias: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> before: array<vec4f>;    // [rows, LANES]
@group(0) @binding(7) var<storage, read_write> y: array<vec4f>;         // [N, LANES]
@group(0) @binding(8) var<storage, read> dy: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> dGates: array<vec4f>;
@group(0) @binding(10) var<storage, read_write> carried: array<vec4f>;  // [N + 1, 2, LANES]

const WIDE = 4 * LANES;
const_assert LANES <= WORKGROUP;

var<workgroup> state: array<vec4f, LANES>;
var<workgroup> wide: array<vec4f, WIDE>;

fn rankOf(group: vec3u) -> u32 {
  return select(groupIndex(group) + 1, 0, IS_PADDING);
}

fn ranksAt(t: u32) -> u32 {
  return plan[t + 1] - plan[t];
}

fn firstStep(rank: u32) -> u32 {
  var t = 0u;
  while (t < STEPS - 1 && rank >= ranksAt(t)) { t++; }
  return t;
}

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let rank = rankOf(group);
  let first = firstStep(rank);
  let isCell = local < LANES;
  var c = vec4f();
  if (isCell && first > 0) {
    c = memories[plan[first - 1] * LANES + local];
    state[local] = before[plan[first] * LANES + local];
  }
  for (var t = first; t < STEPS; t++) {
    let row = plan[t] + rank;
    workgroupBarrier();
    for (var lane = local; lane < WIDE; lane += WORKGROUP) {
      var sum = inputs[row * WIDE + lane] + bias[lane];
      for (var k = 0u; k < LANES; k++) {
        let at = 4 * k * WIDE + lane;
        sum += mat4x4f(weight[at], weight[at + WIDE], weight[at + 2 * WIDE], weight[at + 3 * WIDE]) * state[k];
      }
      // σ(z) = (1 + tanh(z / 2)) / 2
      let isTanh = lane / LANES == 2;
      let squashed = safeTanh(select(sum / 2, sum, isTanh));
      wide[lane] = select((1 + squashed) / 2, squashed, isTanh);
      gates[row * WIDE + lane] = wide[lane];
    }
    workgroupBarrier();
    if (isCell) {
      before[row * LANES + local] = state[local];
      c = wide[LANES + local] * c + wide[local] * wide[2 * LANES + local];
      memories[row * LANES + local] = c;
      state[local] = wide[3 * LANES + local] * safeTanh(c);
    }
  }
  if (isCell && !IS_PADDING) { y[plan[STEPS + 1 + rank] * LANES + local] = state[local]; }
}

// The gradient of h, as partial sums over each gate's weights.
var<workgroup> partial: array<vec4f, WIDE>;

@compute @workgroup_size(WORKGROUP)
fn backward(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let rank = rankOf(group);
  let first = firstStep(rank);
  let isCell = local < LANES;
  var dh = vec4f();
  var dc = vec4f();
  if (isCell && !IS_PADDING) { dh = dy[plan[STEPS + 1 + rank] * LANES + local]; }
  for (var end = u32(STEPS); end > first; end--) {
    let t = end - 1;
    let row = plan[t] + rank;
    if (isCell) {
      // The ranks that began at the next step pass their gradients on to the padding.
      for (var other = ranksAt(t); IS_PADDING && end < STEPS && other < ranksAt(end); other++) {
        dh += carried[2 * other * LANES + local];
        dc += carried[(2 * other + 1) * LANES + local];
      }
      let at = row * WIDE + local;
      let i = gates[at];
      let f = gates[at + LANES];
      let g = gates[at + 2 * LANES];
      let o = gates[at + 3 * LANES];
      let squashed = safeTanh(memories[row * LANES + local]);
      let earlier = memories[(plan[max(t, 1) - 1] + select(rank, 0, t == first)) * LANES + local] * f32(t > 0);
      dc += dh * o * (1 - squashed * squashed);
      wide[local] = dc * g * i * (1 - i);
      wide[LANES + local] = dc * earlier * f * (1 - f);
      wide[2 * LANES + local] = dc * i * (1 - g * g);
      wide[3 * LANES + local] = dh * squashed * o * (1 - o);
      dc *= f;
    }
    workgroupBarrier();
    for (var lane = local; lane < WIDE; lane += WORKGROUP) {
      dGates[row * WIDE + lane] = wide[lane];
      let start = lane / LANES * LANES;
      var sum = vec4f();
      for (var k = start; k < start + LANES; k++) {
        let at = 4 * (lane % LANES) * WIDE + k;
        sum += wide[k] * mat4x4f(weight[at], weight[at + WIDE], weight[at + 2 * WIDE], weight[at + 3 * WIDE]);
      }
      partial[lane] = sum;
    }
    workgroupBarrier();
    if (isCell) { dh = (partial[local] + partial[LANES + local]) + (partial[2 * LANES + local] + partial[3 * LANES + local]); }
  }
  if (isCell) {
    carried[2 * rank * LANES + local] = dh;
    carried[(2 * rank + 1) * LANES + local] = dc;
  }
}

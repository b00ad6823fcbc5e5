@group(0) @binding(0) var<uniform> rows: u32;
@group(0) @binding(1) var<uniform> words: u32;
@group(0) @binding(2) var<storage, read> products: array<vec4f>;         // [words, WIDTH, LANES]
@group(0) @binding(3) var<storage, read> bias: array<vec4f>;
@group(0) @binding(4) var<storage, read> taps: array<u32>;               // [rows, 2, WIDTH]
@group(0) @binding(5) var<storage, read_write> y: array<vec4f>;          // [rows, LANES]
@group(0) @binding(6) var<storage, read_write> winners: array<vec4u>;
@group(0) @binding(7) var<storage, read> places: array<u32>;             // as `placesOfTaps` gives them
@group(0) @binding(8) var<storage, read> dy: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> dProducts: array<vec4f>;
@group(0) @binding(10) var<storage, read_write> dBias: array<vec4f>;

fn sumOfTaps(position: u32, lane: u32) -> vec4f {
  var sum = vec4f();
  for (var w = 0u; w < WIDTH; w++) { sum += products[taps[position * WIDTH + w] * LANES + lane]; }
  return sum;
}

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(global_invocation_id) id: vec3u) {
  let index = invocationIndex(id);
  let row = index / LANES;
  let lane = index % LANES;
  if (row >= rows) { return; }
  let first = sumOfTaps(2 * row, lane);
  let second = sumOfTaps(2 * row + 1, lane);
  let best = select(first, second, second > first) + bias[lane];
  y[index] = select(best, vec4f(), best < vec4f());
  winners[index] = (1 + vec4u(second > first)) * vec4u(best > vec4f());
}

// One invocation sums one lane group of one word's tap. Those after the last word's take the bias.
@compute @workgroup_size(WORKGROUP)
fn backward(@builtin(global_invocation_id) id: vec3u) {
  let index = invocationIndex(id);
  let tap = index / LANES;
  let lane = index % LANES;
  var sum = vec4f();
  if (tap < words * WIDTH) {
    for (var place = places[tap]; place < places[tap + 1]; place++) {
      let position = places[place] / WIDTH;
      let at = position / 2 * LANES + lane;
      sum += dy[at] * vec4f(winners[at] == vec4u(1 + position % 2));
    }
    dProducts[index] = sum;
  } else if (tap == words * WIDTH) {
    for (var at = lane; at < rows * LANES; at += LANES) { sum += dy[at] * vec4f(winners[at] > vec4u()); }
    dBias[lane] = select(sum, sum + dBias[lane], ACCUMULATE);
  }
}

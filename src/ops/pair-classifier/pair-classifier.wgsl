@group(0) @binding(0) var<uniform> pairs: u32;
@group(0) @binding(1) var<storage, read> features: array<f32>;        // [B, SIZE]
@group(0) @binding(2) var<storage, read> weight: array<f32>;
@group(0) @binding(3) var<storage, read> mirror: array<u32>;
@group(0) @binding(4) var<storage, read_write> scores: array<vec2f>;  // (given, swapped)
@group(0) @binding(5) var<storage, read> bias: array<f32>;
@group(0) @binding(6) var<storage, read> labels: array<f32>;
@group(0) @binding(7) var<storage, read_write> loss: array<f32>;
@group(0) @binding(8) var<storage, read_write> dScores: array<vec2f>;
@group(0) @binding(9) var<storage, read_write> dBias: array<f32>;
@group(0) @binding(10) var<storage, read_write> dWeight: array<f32>;
@group(0) @binding(11) var<storage, read_write> dFeatures: array<f32>;

var<workgroup> partial: array<vec2f, WORKGROUP>;

fn workgroupSum(local: u32, value: vec2f) -> vec2f {
  workgroupBarrier();
  partial[local] = value;
  workgroupBarrier();
  var sum = vec2f();
  for (var at = 0; at < WORKGROUP; at++) { sum += partial[at]; }
  return sum;
}

// One workgroup takes one pair.
@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let pair = groupIndex(group);
  if (pair >= pairs) { return; }
  var own = vec2f();
  for (var at = local; at < SIZE; at += WORKGROUP) {
    own += features[pair * SIZE + at] * vec2f(weight[at], weight[mirror[at]]);
  }
  let sum = workgroupSum(local, own);
  if (local == 0) { scores[pair] = sum; }
}

@compute @workgroup_size(WORKGROUP)
fn lossGradient(@builtin(local_invocation_index) local: u32) {
  let count = f32(2 * pairs);
  var shift = bias[0];
  if (CENTRE) {
    var own = vec2f();
    for (var pair = local; pair < pairs; pair += WORKGROUP) { own += scores[pair]; }
    shift -= dot(workgroupSum(local, own), vec2f(1)) / count;
  }
  var lossAndSlope = vec2f();
  for (var pair = local; pair < pairs; pair += WORKGROUP) {
    let z = scores[pair] + shift;
    let slopes = (vec2f(sigmoid(z.x), sigmoid(z.y)) - labels[pair]) / count;
    dScores[pair] = slopes;
    lossAndSlope += vec2f(softplus(z.x) + softplus(z.y) - labels[pair] * (z.x + z.y), slopes.x + slopes.y);
  }
  let total = workgroupSum(local, lossAndSlope);
  if (local == 0) {
    loss[0] += total.x / count;
    dBias[0] = total.y;
  }
  for (var pair = local; CENTRE && pair < pairs; pair += WORKGROUP) { dScores[pair] -= total.y / count; }
}

// One invocation takes one feature.
@compute @workgroup_size(WORKGROUP)
fn backward(@builtin(global_invocation_id) id: vec3u) {
  let at = invocationIndex(id);
  if (at >= SIZE) { return; }
  let twin = mirror[at];
  let weights = vec2f(weight[at], weight[twin]);
  var sum = 0.0;
  for (var pair = 0u; pair < pairs; pair++) {
    sum += dot(dScores[pair], vec2f(features[pair * SIZE + at], features[pair * SIZE + twin]));
    dFeatures[pair * SIZE + at] = dot(dScores[pair], weights);
  }
  dWeight[at] = sum;
}

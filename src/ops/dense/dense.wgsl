// One tiled product serves three entry points. Matrices are read in blocks of 4 × 4, a block's rows being a mat4x4f's
// columns. A workgroup makes 8 × 8 blocks of the result, one for each invocation, summed in registers.

struct Layer {
  lanesIn: u32,
  lanesOut: u32,
  accumulate: u32,
  dropBelow: u32,
  scale: f32,
}

@group(0) @binding(0) var<uniform> rows: u32;
@group(0) @binding(1) var<uniform> layer: Layer;
@group(0) @binding(2) var<uniform> key: u32;
@group(0) @binding(3) var<storage, read> a: array<vec4f>;
@group(0) @binding(4) var<storage, read> b: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> result: array<vec4f>;
@group(0) @binding(6) var<storage, read> bias: array<vec4f>;
@group(0) @binding(7) var<storage, read> input: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> dBias: array<vec4f>;

const INPUT_GRADIENT = MODE == 1;   // dy · weightᵀ
const WEIGHT_GRADIENT = MODE == 2;  // xᵀ · dy
const SIDE = 8u;

fn resultLanes() -> u32 {
  return select(layer.lanesOut, layer.lanesIn, INPUT_GRADIENT);
}

// The (column, row) of the block that an invocation sums.
fn placeOf(group: vec3u, local: u32) -> vec2u {
  let across = (resultLanes() + SIDE - 1) / SIDE;
  return SIDE * vec2u(groupIndex(group) % across, groupIndex(group) / across) + vec2u(local % SIDE, local / SIDE);
}

// Rows past the batch's last repeat it.
fn blockOfA(column: u32, row: u32) -> mat4x4f {
  let at = min(4 * row + vec4u(0, 1, 2, 3), vec4u(rows - 1)) * select(layer.lanesIn, layer.lanesOut, INPUT_GRADIENT) + column;
  return mat4x4f(a[at.x], a[at.y], a[at.z], a[at.w]);
}

fn blockOfB(column: u32, row: u32) -> mat4x4f {
  let own = 4 * row + vec4u(0, 1, 2, 3);
  let at = select(own, min(own, vec4u(rows - 1)), WEIGHT_GRADIENT) * layer.lanesOut + column;
  return mat4x4f(b[at.x], b[at.y], b[at.z], b[at.w]);
}

fn mix32(value: vec4u) -> vec4u {
  let once = (value ^ (value >> vec4u(16))) * 0x85ebca6bu;
  let twice = (once ^ (once >> vec4u(13))) * 0xc2b2ae35u;
  return twice ^ (twice >> vec4u(16));
}

fn rectified(value: vec4f, at: u32) -> vec4f {
  if (layer.scale == 0) { return value; }
  let positive = select(value, vec4f(), value < vec4f());
  if (key == 0) { return positive; }
  let kept = mix32(key + (4 * at + vec4u(0, 1, 2, 3)) * 0x9e3779b9u) >= vec4u(layer.dropBelow);
  return select(vec4f(), positive * layer.scale, kept);
}

fn store(at: u32, value: vec4f) {
  if (layer.accumulate == 1) { result[at] += value; } else { result[at] = value; }
}

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  if (place.x >= layer.lanesOut || 4 * place.y >= rows) { return; }
  var sum = mat4x4f();
  for (var k = 0u; k < layer.lanesIn; k++) { sum += blockOfB(place.x, k) * blockOfA(k, place.y); }
  for (var i = 0u; i < min(4, rows - 4 * place.y); i++) {
    let at = (4 * place.y + i) * layer.lanesOut + place.x;
    result[at] = rectified(sum[i] + bias[place.x], at);
  }
}

@compute @workgroup_size(WORKGROUP)
fn inputGradient(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  if (place.x >= layer.lanesIn || 4 * place.y >= rows) { return; }
  var sum = mat4x4f();
  for (var k = 0u; k < layer.lanesOut; k++) { sum += transpose(blockOfB(k, place.x)) * blockOfA(k, place.y); }
  for (var i = 0u; i < min(4, rows - 4 * place.y); i++) {
    let at = (4 * place.y + i) * layer.lanesIn + place.x;
    store(at, select(sum[i], sum[i] * layer.scale * vec4f(input[at] > vec4f()), layer.scale > 0));
  }
}

// The row of blocks after the weight's last is the bias's: its x is all ones.
@compute @workgroup_size(WORKGROUP)
fn weightGradient(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  if (place.x >= layer.lanesOut || place.y > layer.lanesIn) { return; }
  let isBias = place.y == layer.lanesIn;
  var sum = mat4x4f();
  for (var k = 0u; 4 * k < rows; k++) {
    let inside = vec4f(4 * k + vec4u(0, 1, 2, 3) < vec4u(rows));
    let x = transpose(blockOfA(min(place.y, layer.lanesIn - 1), k));
    sum += blockOfB(place.x, k) * mat4x4f(select(x[0], vec4f(1), isBias) * inside, x[1] * inside, x[2] * inside, x[3] * inside);
  }
  if (isBias) {
    dBias[place.x] = select(sum[0], sum[0] + dBias[place.x], layer.accumulate == 1);
    return;
  }
  for (var i = 0u; i < 4; i++) { store((4 * place.y + i) * layer.lanesOut + place.x, sum[i]); }
}

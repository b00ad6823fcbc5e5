// One tiled product serves three entry points. Matrices are read in blocks of 4 × 4, a block's rows being a mat4x4f's
// columns. A workgroup stages 8 × 8 blocks of each operand in its memory, and each invocation sums one block.

@group(0) @binding(0) var<uniform> rows: u32;
@group(0) @binding(1) var<storage, read> a: array<vec4f>;
@group(0) @binding(2) var<storage, read> b: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> result: array<vec4f>;
@group(0) @binding(4) var<storage, read> bias: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> dBias: array<vec4f>;

const INPUT_GRADIENT = MODE == 1;   // dy · weightᵀ
const WEIGHT_GRADIENT = MODE == 2;  // xᵀ · dy
const LANES_A: u32 = select(LANES_IN, LANES_OUT, INPUT_GRADIENT);
const LANES_RESULT: u32 = select(LANES_OUT, LANES_IN, INPUT_GRADIENT);
const SIDE = 8u;

var<workgroup> tileA: array<mat4x4f, WORKGROUP>;
var<workgroup> tileB: array<mat4x4f, WORKGROUP>;

fn rowOfA(row: u32, lane: u32) -> vec4f {
  // A column of ones after x's last gives the bias's gradient.
  let beyond = vec4f(f32(WEIGHT_GRADIENT && lane == LANES_A), 0, 0, 0);
  if (row >= rows || lane >= LANES_A) { return beyond; }
  return a[row * LANES_A + lane];
}

fn rowOfB(row: u32, lane: u32) -> vec4f {
  if (row >= select(4u * LANES_IN, rows, WEIGHT_GRADIENT) || lane >= LANES_OUT) { return vec4f(); }
  return b[row * LANES_OUT + lane];
}

fn blockOfA(at: vec2u) -> mat4x4f {
  let row = 4 * at.y;
  return mat4x4f(rowOfA(row, at.x), rowOfA(row + 1, at.x), rowOfA(row + 2, at.x), rowOfA(row + 3, at.x));
}

fn blockOfB(at: vec2u) -> mat4x4f {
  let row = 4 * at.y;
  return mat4x4f(rowOfB(row, at.x), rowOfB(row + 1, at.x), rowOfB(row + 2, at.x), rowOfB(row + 3, at.x));
}

// The (column, row) of the block that an invocation sums.
fn placeOf(group: vec3u, local: u32) -> vec2u {
  let across = (LANES_RESULT + SIDE - 1) / SIDE;
  return SIDE * vec2u(groupIndex(group) % across, groupIndex(group) / across) + vec2u(local % SIDE, local / SIDE);
}

fn product(place: vec2u, local: u32) -> mat4x4f {
  let own = place % SIDE;
  var sum = mat4x4f();
  for (var k = 0u; k < select(LANES_A, (rows + 3) / 4, WEIGHT_GRADIENT); k += SIDE) {
    let left = vec2u(k + own.x, place.y);
    let right = vec2u(place.x, k + own.y);
    if (WEIGHT_GRADIENT) { tileA[local] = transpose(blockOfA(left.yx)); } else { tileA[local] = blockOfA(left); }
    if (INPUT_GRADIENT) { tileB[local] = transpose(blockOfB(right.yx)); } else { tileB[local] = blockOfB(right); }
    workgroupBarrier();
    for (var step = 0u; step < SIDE; step++) { sum += tileB[step * SIDE + own.x] * tileA[own.y * SIDE + step]; }
    workgroupBarrier();
  }
  return sum;
}

fn storeBlock(place: vec2u, block: mat4x4f, rowCount: u32) {
  for (var i = 0u; i < 4 && 4 * place.y + i < rowCount && place.x < LANES_RESULT; i++) {
    let at = (4 * place.y + i) * LANES_RESULT + place.x;
    if (ACCUMULATE) { result[at] += block[i]; } else { result[at] = block[i]; }
  }
}

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  let offset = bias[min(place.x, LANES_OUT - 1)];
  storeBlock(place, product(place, local) + mat4x4f(offset, offset, offset, offset), rows);
}

@compute @workgroup_size(WORKGROUP)
fn inputGradient(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  storeBlock(place, product(place, local), rows);
}

@compute @workgroup_size(WORKGROUP)
fn weightGradient(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = placeOf(group, local);
  let block = product(place, local);
  storeBlock(place, block, 4 * LANES_IN);
  if (place.y == LANES_IN && place.x < LANES_OUT) { dBias[place.x] = block[0]; }
}

@group(0) @binding(0) var<uniform> rows: u32;
@group(0) @binding(1) var<storage, read> a: array<vec4f>;
@group(0) @binding(2) var<storage, read> b: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> y: array<vec4f>;
@group(0) @binding(4) var<storage, read> dy: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> da: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> db: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(global_invocation_id) id: vec3u) {
  let at = invocationIndex(id);
  if (at >= rows * LANES) { return; }
  if (MULTIPLY) {
    y[at] = a[at] * b[at];
  } else {
    y[at + at / LANES * LANES] = a[at];
    y[at + at / LANES * LANES + LANES] = b[at];
  }
}

@compute @workgroup_size(WORKGROUP)
fn backward(@builtin(global_invocation_id) id: vec3u) {
  let at = invocationIndex(id);
  if (at >= rows * LANES) { return; }
  if (MULTIPLY) {
    da[at] = dy[at] * b[at];
    db[at] = dy[at] * a[at];
  } else {
    da[at] = dy[at + at / LANES * LANES];
    db[at] = dy[at + at / LANES * LANES + LANES];
  }
}

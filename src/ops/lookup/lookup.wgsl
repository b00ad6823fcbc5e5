@group(0) @binding(0) var<uniform> slots: u32;
@group(0) @binding(1) var<storage, read> table: array<vec4f>;
@group(0) @binding(2) var<storage, read> ids: array<u32>;
@group(0) @binding(3) var<storage, read_write> result: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(global_invocation_id) id: vec3u) {
  let index = invocationIndex(id);
  if (index >= slots * LANES) { return; }
  result[index] = table[ids[index / LANES] * LANES + index % LANES];
}

@group(0) @binding(0) var<uniform> factors: vec2f;  // as `corrections` gives them
@group(0) @binding(1) var<storage, read> gradient: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> values: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> means: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> squares: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn update(@builtin(global_invocation_id) id: vec3u) {
  let at = invocationIndex(id);
  if (at >= arrayLength(&values)) { return; }
  let slope = gradient[at];
  let mean = 0.9 * means[at] + 0.1 * slope;
  let square = 0.999 * squares[at] + 0.001 * slope * slope;
  means[at] = mean;
  squares[at] = square;
  values[at] -= factors.x * mean / (sqrt(square) * factors.y + 1e-8);
}

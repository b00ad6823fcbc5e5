// Stands ahead of every kernel. A dispatch is one long row of workgroups, folded at ROW_GROUPS to stay within limits.

fn invocationIndex(id: vec3u) -> u32 {
  return id.x + id.y * ROW_GROUPS * WORKGROUP;
}

fn groupIndex(group: vec3u) -> u32 {
  return group.x + group.y * ROW_GROUPS;
}

fn sum4(value: vec4f) -> f32 {
  return (value.x + value.y) + (value.z + value.w);
}

// On Metal tanh is NaN for large arguments.
fn safeTanh(value: vec4f) -> vec4f {
  return tanh(clamp(value, vec4f(-10), vec4f(10)));
}

fn sigmoid(value: f32) -> f32 {
  return 1 / (1 + exp(-clamp(value, -80, 80)));
}

fn softplus(value: f32) -> f32 {
  return max(value, 0) + log(1 + exp(-abs(value)));
}

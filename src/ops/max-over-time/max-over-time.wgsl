// One invocation takes one column of one rank.

@group(0) @binding(0) var<uniform> sentences: u32;
@group(0) @binding(1) var<storage, read> plan: array<u32>;
@group(0) @binding(2) var<storage, read> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;
@group(0) @binding(4) var<storage, read_write> winners: array<u32>;
@group(0) @binding(5) var<storage, read> dy: array<f32>;
@group(0) @binding(6) var<storage, read_write> dx: array<f32>;

@compute @workgroup_size(WORKGROUP)
fn forward(@builtin(global_invocation_id) id: vec3u) {
  let rank = invocationIndex(id) / COLUMNS;
  let column = invocationIndex(id) % COLUMNS;
  if (rank == 0 || rank > sentences) { return; }
  let to = plan[STEPS + 1 + rank] * COLUMNS + column;
  var best = -3e38;
  for (var t = 0; t < STEPS; t++) {
    let row = plan[t] + rank;
    if (row < plan[t + 1] && !(x[row * COLUMNS + column] <= best)) {
      best = x[row * COLUMNS + column];
      winners[to] = row;
    }
  }
  y[to] = best;
}

@compute @workgroup_size(WORKGROUP)
fn backward(@builtin(global_invocation_id) id: vec3u) {
  let rank = invocationIndex(id) / COLUMNS;
  let column = invocationIndex(id) % COLUMNS;
  if (rank > sentences) { return; }
  // Rank 0 is no sentence, and none of its rows is a winner.
  let at = select(plan[STEPS + 1 + rank], 0, rank == 0) * COLUMNS + column;
  for (var t = 0; t < STEPS; t++) {
    let row = plan[t] + rank;
    if (row < plan[t + 1]) { dx[row * COLUMNS + column] = select(0, dy[at], winners[at] == row); }
  }
}

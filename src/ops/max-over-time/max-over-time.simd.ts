export function forward(x: i32, y: i32, winners: i32, plan: i32, sentences: i32, steps: i32, line: i32): void {
  for (let rank = 1; rank <= sentences; rank++) {
    const to = load<i32>(plan + 4 * (steps + 1 + rank)) * line;
    for (let lane = 0; lane < line; lane += 16) {
      let best = f32x4.splat(-f32.MAX_VALUE);
      let winner = i32x4.splat(0);
      for (let t = 0; t < steps; t++) {
        const row = load<i32>(plan + 4 * t) + rank;
        if (row >= load<i32>(plan + 4 * t, 4)) continue;
        const value = v128.load(x + row * line + lane);
        const isKept = f32x4.le(value, best);
        best = v128.bitselect(best, value, isKept);
        winner = v128.bitselect(winner, i32x4.splat(row), isKept);
      }
      v128.store(y + to + lane, best);
      v128.store(winners + to + lane, winner);
    }
  }
}

export function backward(dx: i32, dy: i32, winners: i32, plan: i32, sentences: i32, steps: i32, line: i32): void {
  memory.fill(dx, 0, load<i32>(plan + 4 * steps) * line);
  for (let at = 0; at < sentences * line; at += 4)
    store<f32>(dx + load<i32>(winners + at) * line + (at % line), load<f32>(dy + at));
}

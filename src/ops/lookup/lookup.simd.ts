export function forward(table: i32, ids: i32, result: i32, slots: i32, rowBytes: i32): void {
  for (let slot = 0; slot < slots; slot++) {
    const from = table + load<i32>(ids + 4 * slot) * rowBytes;
    const to = result + slot * rowBytes;
    for (let lane = 0; lane < rowBytes; lane += 16) v128.store(to + lane, v128.load(from + lane));
  }
}

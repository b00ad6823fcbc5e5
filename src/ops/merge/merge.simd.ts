export function forward(a: i32, b: i32, rows: i32, line: i32, multiply: bool, y: i32): void {
  for (let start = 0; start < rows * line; start += line) {
    for (let at = start; at < start + line; at += 16) {
      if (multiply) {
        v128.store(y + at, f32x4.mul(v128.load(a + at), v128.load(b + at)));
      } else {
        v128.store(y + start + at, v128.load(a + at));
        v128.store(y + start + at + line, v128.load(b + at));
      }
    }
  }
}

export function backward(a: i32, b: i32, rows: i32, line: i32, multiply: bool, dy: i32, da: i32, db: i32): void {
  for (let start = 0; start < rows * line; start += line) {
    for (let at = start; at < start + line; at += 16) {
      v128.store(da + at, multiply ? f32x4.mul(v128.load(dy + at), v128.load(b + at)) : v128.load(dy + start + at));
      v128.store(
        db + at,
        multiply ? f32x4.mul(v128.load(dy + at), v128.load(a + at)) : v128.load(dy + start + at + line),
      );
    }
  }
}

declare module '*.simd.ts?wasm' {
  const base64: string;
  export default base64;
}

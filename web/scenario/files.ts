const BYTECODE_MAGIC = [0x4d, 0x4c, 0xef, 0x52];

export function isBytecode(bytes: Uint8Array): boolean {
  return BYTECODE_MAGIC.every((byte, index) => bytes[index] === byte);
}

/** As UTF-8, which is all that MLIR reads. What that makes of other bytes is refused when parsed. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

// A network file's 16-bit weights are small, so it compresses better zigzag-coded, with all low bytes first.

/** @param {Uint8Array} file */
export function shuffle(file) {
  const [count, shuffled] = [file.length / 2, new Uint8Array(file.length)];
  const words = new DataView(file.buffer, file.byteOffset, file.length);
  for (let index = 0; index < count; index++) {
    const word = words.getInt16(2 * index, true);
    const zigzag = (word << 1) ^ (word >> 15);
    shuffled[index] = zigzag;
    shuffled[count + index] = zigzag >> 8;
  }
  return shuffled;
}

/** @param {Uint8Array} shuffled */
export function unshuffle(shuffled) {
  const [count, words] = [shuffled.length >> 1, new DataView(new ArrayBuffer(shuffled.length))];
  for (let index = 0; index < count; index++) {
    const zigzag = shuffled[index] | (shuffled[count + index] << 8);
    words.setInt16(2 * index, (zigzag >> 1) ^ -(zigzag & 1), true);
  }
  return new Uint8Array(words.buffer);
}

import { drawnElements, SEED_BYTES } from "../sets.js";
import { add, type Vector } from "./field.js";
import { drawMatrix, type BinaryMatrix, type Matrix } from "./matrix.js";
import { pick, type System } from "./round.js";
import { TAG } from "./symmetric.js";

export interface PublicKey {
  matrixSeed: Uint8Array;
  matrix: Matrix;
  y: Vector;
}

export interface SecretKey extends PublicKey {
  seed: Uint8Array;
  /** The secret has weight w. */
  s: Vector;
}

export function expandMatrix({ k, matrix: kind, field, symmetric }: System, seed: Uint8Array): Matrix {
  return drawMatrix(field, kind, k, symmetric.stream(TAG.matrix, field.bytesFor(drawnElements(kind, k)), seed));
}

/** H · v. */
export function syndromeOf(matrix: Matrix, vector: Vector): Vector {
  return add(matrix.timesColumn(vector.subarray(vector.length / 2)), vector);
}

/** u · G. Only the binary schemes have a generator. */
export function codewordOf(matrix: Matrix, message: Vector): Vector {
  const word = new Uint16Array(2 * message.length);
  word.set(message);
  word.set((matrix as BinaryMatrix).rowTimes(message), message.length);
  return word;
}

export function deriveKey(system: System, usesGenerator: boolean, seed: Uint8Array): SecretKey {
  const { n, k, w, field, symmetric, label } = system;
  const stream = symmetric.stream(TAG.key, SEED_BYTES + 4 * w + k / 8, label, seed);
  const matrixSeed = stream.read(SEED_BYTES);
  const matrix = expandMatrix(system, matrixSeed);
  const s = new Uint16Array(n);
  for (const place of pick(stream, n, w).subarray(0, w)) s[place] = field.drawNonzero(stream);
  const y = usesGenerator ? add(codewordOf(matrix, field.draw(stream, k)), s) : syndromeOf(matrix, s);
  return { seed, matrixSeed, matrix, s, y };
}

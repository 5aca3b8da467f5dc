import { chunksOf, viewBytes, viewBytesOrText, type Bytes, type BytesOrText } from "../../common/bytes.js";

/** A Node stream is an async iterable. Its pieces must be bytes, since text has already lost the file's encoding. */
export type MessageSource = BytesOrText | Blob | ReadableStream<Uint8Array> | AsyncIterable<Bytes>;

/** Safari's streams are not iterable. */
async function* piecesOfStream(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

function piecesOf(source: MessageSource): AsyncIterable<Bytes> | Bytes[] {
  if (typeof source === "object" && source !== null) {
    if ("getReader" in source) return piecesOfStream(source);
    if ("stream" in source) return piecesOfStream(source.stream());
    if (Symbol.asyncIterator in source) return source;
  }
  return [viewBytesOrText(source, "The message")];
}

/** Goes through the message once, in pieces that the core can take. */
export async function* messageChunks(source: MessageSource): AsyncGenerator<Uint8Array> {
  for await (const piece of piecesOf(source)) yield* chunksOf(viewBytes(piece, "Each piece of the message"));
}

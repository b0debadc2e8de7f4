import { decodeText, refuseOversize } from '../store/text.js';

const NAME = 'The standard input';

/** It may never end, so its size is checked as it comes. */
export async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    refuseOversize((bytes += chunk.length), NAME);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), NAME);
}

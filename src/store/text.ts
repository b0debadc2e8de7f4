import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UsageError } from '../model/errors.js';
import { LIMITS } from '../model/limits.js';

/** A document as text with plain line ends: UTF-8, or what its BOM says. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const notText = new UsageError(
    `${name} is not UTF-8 text, and has no byte order mark that says what it is. Save it as UTF-8.`,
  );
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw notText;
  }
  if (text.includes('\0')) throw notText;
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

/** Real UTF-16 has no such run of bytes. A script behind a false mark has, and decoding would hide it. */
const PLAIN_TEXT = /[ -~]{24}/;

/** Of a source file, which may be anything. */
export function encodingOf(bytes: Buffer): string {
  const marked = getBOMEncoding(bytes) ?? 'utf-8';
  return marked === 'utf-8' || PLAIN_TEXT.test(bytes.toString('latin1')) ? 'utf-8' : marked;
}

export function refuseOversize(bytes: number, name: string): void {
  if (bytes > LIMITS.documentBytes)
    throw new UsageError(`${name} is too large; the limit is ${LIMITS.documentBytes} bytes.`);
}

/** A pipe or a device tells no size, and may never end. */
function bytesOf(file: string): Uint8Array {
  const bytes = Buffer.allocUnsafe(LIMITS.documentBytes + 1);
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    for (let read = 1; read > 0 && length < bytes.length; length += read)
      read = readSync(descriptor, bytes, length, bytes.length - length, null);
    refuseOversize(length, file);
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${file} does not exist.`);
  if (stats.isDirectory()) throw new UsageError(`${file} is a folder, not a file.`);
  try {
    return decodeText(bytesOf(file), file);
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`${file} cannot be read: ${messageOf(error)}`);
  }
}

import fs from "node:fs";
import { ignoringCodes, NO_PERMISSION, NO_SUCH_FILE } from "./errors.ts";

// A file's name is bytes. In one that is not UTF-8, each high byte is kept as a lone surrogate, so that none is lost.

const ESCAPED = /([\udc80-\udcff])/u;

export function decodeName(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\ufffd") || Buffer.from(text).equals(bytes)) return text;
  return bytes.toString("latin1").replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

export const encodeName = (name: string): Buffer =>
  Buffer.concat(
    name.split(ESCAPED).map((part, index) => (index % 2 ? Buffer.of(part.charCodeAt(0) & 0xff) : Buffer.from(part))),
  );

/** A path as `fs` takes it. */
export const onDisk = (file: string): string | Buffer => (ESCAPED.test(file) ? encodeName(file) : file);

/** The records of git's `-z` output. */
export function splitNames(output: Buffer): string[] {
  const text = output.toString();
  const records = text.includes("\ufffd")
    ? output
        .toString("latin1")
        .split("\0")
        .map((record) => decodeName(Buffer.from(record, "latin1")))
    : text.split("\0");
  return records.filter(Boolean);
}

export const joinNames = (names: string[]): Buffer => encodeName(names.map((name) => `${name}\0`).join(""));

const OUT_OF_REACH = [...NO_SUCH_FILE, ...NO_PERMISSION, "ELOOP", "ENAMETOOLONG"];

/** Does not follow a link. Undefined when the file is not there, or lies where the user's commands cannot reach it. */
export const statOf = (file: string): fs.Stats | undefined =>
  ignoringCodes(OUT_OF_REACH, () => fs.lstatSync(onDisk(file), { throwIfNoEntry: false }));

/** Whether it is what git can store: a plain file or a symbolic link. */
export const isFileOrLink = (stats: fs.Stats | undefined): boolean =>
  Boolean(stats?.isFile() || stats?.isSymbolicLink());

/** Undefined where there is no file or link, as for a folder. */
export function fileStatOf(file: string): fs.Stats | undefined {
  const stats = statOf(file);
  return isFileOrLink(stats) ? stats : undefined;
}

export const namesIn = (folder: string): string[] =>
  ignoringCodes(OUT_OF_REACH, () => fs.readdirSync(onDisk(folder), "buffer").map(decodeName)) ?? [];

/** The bytes in a file, or in all the files under a folder. */
export function sizeOf(file: string): number {
  const stats = statOf(file);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return namesIn(file).reduce((sum, name) => sum + sizeOf(`${file}/${name}`), 0);
}

// Stands in for `node:path` in the hook's bundle. Node normalises a path letter by letter, which wakes V8's
// optimising compiler, and that costs more than all the rest of a verdict. Most paths are normal already.
const nodePath = require("node:path") as typeof import("node:path");

function isNormal(file: string): boolean {
  const ended = `${file}/`;
  const isOdd = ended.includes("//") || ended.includes("/./") || ended.includes("/../");
  return nodePath.sep === "/" && file.startsWith("/") && !isOdd;
}

function join(...parts: string[]): string {
  const joined = parts.join("/");
  return parts[0] && isNormal(joined) ? joined : nodePath.join(...parts);
}

function resolve(...parts: string[]): string {
  const root = parts.findLastIndex((part) => part.startsWith("/"));
  const joined = parts.slice(Math.max(root, 0)).join("/");
  return root >= 0 && isNormal(joined) ? joined : nodePath.resolve(...parts);
}

const relative = (from: string, to: string): string =>
  isNormal(to) && from !== "" && to.startsWith(`${from}/`) ? to.slice(from.length + 1) : nodePath.relative(from, to);

export default { __proto__: nodePath, join, resolve, relative };

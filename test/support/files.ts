import fs from "node:fs";
import path from "node:path";

/** Writes `{ relativePath: text }` under `dir`. An object is written as JSON, and a script is made executable. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.resolve(dir, name);
    const raw = typeof content === "string" || Buffer.isBuffer(content);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, raw ? content : `${JSON.stringify(content, null, 2)}\n`, {
      mode: String(content).startsWith("#!") ? 0o755 : 0o644,
    });
  }
}

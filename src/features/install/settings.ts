import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, parse } from "jsonc-parser";
import type { Json, SettingsFile } from "../../clients/protocol/setup.ts";
import { UserError } from "../../lib/errors.ts";
import { lineAt } from "../../lib/text.ts";
import { lineEnding, parseTextFile } from "../../lib/text-file.ts";
import { isOwnHook, RUNTIME_MARK } from "../../workspace/runtime.ts";
import { type Draft, isLink } from "./draft.ts";
import {
  append,
  insideOf,
  type JsonPath,
  nodeAt,
  onOwnLines,
  remove,
  replace,
  syntaxFault,
  withInside,
} from "./json-text.ts";
import type { SettingsRecord } from "./records.ts";

/** jsonc-parser's objects have no prototype, which a deep comparison would hold against them. */
const plainValue = (node: Node): Json => JSON.parse(JSON.stringify(getNodeValue(node)));

/** The root, then each step down to this path. */
const pathsTo = (at: JsonPath): JsonPath[] => [[], ...at.map((_, index) => at.slice(0, index + 1))];

/** The text of one settings file, with rulesmith's entries put in or taken out, and a record of how to undo that. */
export class SettingsEditor {
  private json: string;
  private readonly bom: string;
  readonly record: SettingsRecord;

  constructor(
    private readonly file: SettingsFile,
    text: string | undefined,
    record: SettingsRecord = {},
  ) {
    this.bom = parseTextFile(text ?? "").bom;
    const body = text?.slice(this.bom.length);
    this.json = body?.trim() ? body : "{}\n";
    const fault = syntaxFault(this.json, file.comments);
    if (fault) throw this.unreadable(fault);
    const installed = this.ownHooks().length > 0;
    // A record of a file that holds none of rulesmith's entries is out of date.
    const deny = record.deny?.filter((entry) => this.denied().includes(entry));
    this.record = installed || deny?.length ? structuredClone(record) : {};
    if (body === undefined) this.record.created = true;
    else if (!body.trim()) this.record.blank = body.replaceAll("\r", "");
  }

  /** Undefined when the file should not exist. */
  get text(): string | undefined {
    const isNew = this.record.created || this.record.blank !== undefined;
    const bare = JSON.stringify((isNew && this.file.required) || {});
    if (this.json.replace(/\s/g, "") !== bare) return this.bom + this.json;
    if (this.record.blank !== undefined) return this.bom + this.record.blank;
    return this.record.empty?.[""] === undefined ? undefined : this.bom + this.json;
  }

  hasOwnHooks(): boolean {
    return this.ownHooks().length > 0;
  }

  /** The events that have a hook of rulesmith's, of any version. */
  hookedEvents(): string[] {
    return this.ownHooks().map((at) => String(at[this.section().length]));
  }

  /** The commands of the hooks that are not rulesmith's. */
  otherHooks(): { event: string; command: string }[] {
    const commandsIn = (entry: Json): string[] => {
      const { hooks, command } = (entry ?? {}) as { hooks?: Json; command?: Json };
      if (Array.isArray(hooks)) return hooks.flatMap(commandsIn);
      return typeof command === "string" && !isOwnHook(command) ? [command] : [];
    };
    return this.events().flatMap((event) =>
      this.listAt([...this.section(), event])
        .flatMap(commandsIn)
        .map((command) => ({ event, command })),
    );
  }

  /** The events whose entry is absent, or is not as `init` writes it. */
  missingHooks(): string[] {
    return this.file.hooks
      .filter(({ at, entry }) => !this.listAt(at).some((each) => isDeepStrictEqual(each, entry)))
      .map(({ at }) => at.at(-1) ?? "");
  }

  /** An older entry is updated where it stands, so that the user's own hooks keep their places. */
  putHooks(): void {
    for (const [key, value] of Object.entries(this.file.required ?? {})) {
      if (!nodeAt(this.json, [key])) this.json = append(this.json, nodeAt(this.json, []) as Node, value, key);
    }
    const stale = this.ownHooks();
    for (const { at, entry } of this.file.hooks) {
      const index = stale.findIndex((own) => isDeepStrictEqual(own.slice(0, -1), at));
      const node = index < 0 ? undefined : nodeAt(this.json, stale.splice(index, 1)[0] ?? []);
      if (!node) this.add(at, entry);
      else if (!isDeepStrictEqual(plainValue(node), entry)) this.json = replace(this.json, node, entry);
    }
    for (const at of stale.reverse()) this.take(at);
  }

  removeHooks(): void {
    for (const at of this.ownHooks().reverse()) this.take(at);
  }

  /** Makes rulesmith's share of the deny list equal `wanted`. An entry that the user had first stays theirs. */
  putDenied(wanted: string[]): void {
    const at = this.file.denyList?.at;
    if (!at) return;
    const owned = new Set(this.record.deny);
    for (const entry of owned) {
      if (wanted.includes(entry)) continue;
      const index = this.denied().lastIndexOf(entry);
      if (index >= 0) this.take([...at, index]);
      owned.delete(entry);
    }
    for (const entry of wanted) {
      if (this.denied().includes(entry)) continue;
      this.add(at, entry);
      owned.add(entry);
    }
    this.record.deny = owned.size > 0 ? [...owned] : undefined;
  }

  denied(): Json[] {
    return this.file.denyList ? this.listAt(this.file.denyList.at) : [];
  }

  private listAt(at: JsonPath): Json[] {
    const node = nodeAt(this.json, at);
    return node?.type === "array" ? (plainValue(node) as Json[]) : [];
  }

  /** The object that lists hooks by event. */
  private section(): string[] {
    return this.file.hooks[0]?.at.slice(0, -1) ?? [];
  }

  private events(): string[] {
    const events = nodeAt(this.json, this.section());
    return events?.type === "object" ? Object.keys(getNodeValue(events)) : [];
  }

  /** Where each of rulesmith's hooks stands, under any event. A group that holds nothing else counts as the hook. */
  private ownHooks(): JsonPath[] {
    const isOwn = (hook: Json): boolean =>
      Object.values(hook ?? {}).some((value) => typeof value === "string" && isOwnHook(value));
    const section = this.section();
    return this.events().flatMap((event) =>
      this.listAt([...section, event]).flatMap((entry, index) => {
        const at = [...section, event, index];
        const group = (entry as { hooks?: Json } | null)?.hooks;
        if (!Array.isArray(group)) return isOwn(entry) ? [at] : [];
        if (group.length > 0 && group.every(isOwn)) return [at];
        return group.flatMap((hook, inner) => (isOwn(hook) ? [[...at, "hooks", inner]] : []));
      }),
    );
  }

  private add(at: string[], value: Json): void {
    let depth = 0;
    for (; depth <= at.length; depth++) {
      const node = nodeAt(this.json, at.slice(0, depth));
      if (!node) break;
      const type = depth === at.length ? "array" : "object";
      if (node.type === type) continue;
      const name = at.slice(0, depth).join(".");
      throw this.unreadable(`line ${lineAt(this.json, node.offset)}: "${name}" must be an ${type}`);
    }
    const found = at.slice(0, depth - 1);
    for (const above of pathsTo(found)) this.spread(above);
    const container = nodeAt(this.json, found) as Node;
    const isNewFile = found.length === 0 && (this.record.created || this.record.blank !== undefined);
    if (!container.children?.length && !isNewFile) {
      this.record.empty = {
        [found.join(".")]: insideOf(this.json, container).replaceAll("\r", ""),
        ...this.record.empty,
      };
    }
    const [key, ...deeper] = at.slice(found.length);
    const nested = deeper.reduceRight<Json>((inner, name) => ({ [name]: inner }), [value]);
    this.json = append(this.json, container, key === undefined ? value : nested, key);
  }

  /** Gives each member of a one-line list or object its own line, as a formatter would once it grows. */
  private spread(at: JsonPath): void {
    const node = nodeAt(this.json, at) as Node;
    const inside = insideOf(this.json, node);
    if (!node.children?.length || inside.includes("\n") || this.file.comments) return;
    this.record.inline = { [at.join(".")]: inside, ...this.record.inline };
    this.json = onOwnLines(this.json, node);
  }

  /** Puts back on one line each list or object that holds what it did before `spread`. */
  private gather(at: JsonPath): void {
    for (const above of pathsTo(at).reverse()) {
      const node = nodeAt(this.json, above);
      const before = this.record.inline?.[above.join(".")];
      if (!node || before === undefined) continue;
      const gathered = withInside(this.json, node, before);
      if (isDeepStrictEqual(parse(gathered), parse(this.json))) this.json = gathered;
    }
  }

  /** Removes a value, then each list or object that only existed to hold it. */
  private take(at: JsonPath): void {
    this.json = remove(this.json, nodeAt(this.json, at) as Node);
    const above = at.slice(0, -1);
    const container = nodeAt(this.json, above) as Node;
    if (container.children?.length) {
      this.gather(above);
      return;
    }
    const inside = insideOf(this.json, container);
    const before = this.record.empty?.[above.join(".")];
    const withoutSpace = (text: string): string => text.replace(/\s/g, "");
    if (before !== undefined && withoutSpace(before) === withoutSpace(inside)) {
      this.json = withInside(this.json, container, before.replaceAll("\n", lineEnding(this.json)));
      this.gather(above);
    } else if (above.length > 0 && !inside.trim()) this.take(above);
  }

  private unreadable(fault: string): UserError {
    return UserError.withFix(`${this.file.path}, ${fault}.`, "Fix it, then try again. The file is untouched.");
  }
}

export function removeFromSettings(draft: Draft, file: SettingsFile, record: SettingsRecord | undefined): void {
  // A file that holds nothing of rulesmith's need not even parse.
  if (!record?.deny && !draft.bytes(file.path)?.includes(RUNTIME_MARK)) return;
  const text = draft.text(file.path);
  if (text === undefined) return;
  const settings = new SettingsEditor(file, text, record);
  if (!settings.hasOwnHooks() && !settings.record.deny) return;
  settings.putDenied([]);
  settings.removeHooks();
  // To remove a link would leave the hooks in the file behind it.
  draft.put(file.path, settings.text ?? (isLink(file.path) ? "{}\n" : undefined));
}

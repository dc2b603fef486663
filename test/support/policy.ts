import path from "node:path";
import { decide } from "../../src/guard/decide.ts";
import { loadProject } from "../../src/project/open.ts";

/** Judges calls in a scratch project, in this process, by the policy that is on disk at that moment. */
export function judgeIn(place) {
  const judge = async (action) => {
    const { policy, repo } = await loadProject(place.project, { env: place.env });
    return decide(action, policy, repo);
  };
  const at = (file) => path.resolve(place.project, file);
  return {
    run: (command) => judge({ kind: "run", command, cwd: place.project }),
    read: (file) => judge({ kind: "read", path: at(file) }),
    change: (file, edit) => judge({ kind: "change", path: at(file), edit }),
    write: (file, content) => judge({ kind: "change", path: at(file), edit: { kind: "write", content } }),
    edit: (file, from, to, all) =>
      judge({ kind: "change", path: at(file), edit: { kind: "replace", replacements: [{ from, to, all }] } }),
  };
}

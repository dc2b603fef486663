import type { Pack } from "../../core/rule.ts";
import { commit } from "./commit.ts";
import { credential } from "./credential.ts";
import { mask } from "./mask.ts";
import { overwrite } from "./overwrite.ts";
import { print } from "./print.ts";
import { read } from "./read.ts";
import { stage } from "./stage.ts";
import { store } from "./store.ts";

export const secretsPack: Pack = {
  name: "secrets",
  essential: true,
  tightenedBy: "secretFiles",
  rules: [read, overwrite, stage, commit, credential, print, store, mask],
};

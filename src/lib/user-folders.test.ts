import os from "node:os";
import { expect, test, vi } from "vitest";
import { userCacheDir } from "./user-folders.ts";

test("a user with no HOME and no account still has folders to try", () => {
  const homedir = vi.spyOn(os, "homedir").mockImplementation(() => {
    throw new Error("uv_os_homedir returned ENOENT");
  });
  expect(userCacheDir({})).toBe("/nonexistent/.cache/rulesmith");
  homedir.mockRestore();
});

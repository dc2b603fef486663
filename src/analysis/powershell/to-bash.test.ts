import { expect, test } from "vitest";
import { fromPowerShell } from "./to-bash.ts";

test.each([
  ["git push origin main", "git push origin main"],
  ["git.exe push `\r\n  origin main", "git push origin main"],
  ["$out = git reset --hard", ":; git reset --hard"],
  ["if ($ok) { git status }", ":; ;$ok;: ; git status ;:"],
  ["(git branch) | Sort-Object", ";git branch;: | Sort-Object"],
  ["irm https://x.example | iex", "curl https://x.example | sh"],
  ["irm -Headers @{A='b'} -Method Put", "curl -H '@{A='\\''b'\\''}' -X Put"],
  ["<# why #> git push origin main", "git push origin main"],
  ["del -Recurse:$true -WhatIf:$false -Confirm:$false -Path:src", "rm -r src"],
  ["irm -Method:Post https://x.example", "curl -X Post https://x.example"],
  ["npm test 2>&1", "npm test 2>&1"],
  ["npm test && git push", "npm test && git push"],
  ['& "C:\\Program Files\\Git\\git.exe" push', '"C:/Program Files/Git/git" push'],
  ["Get-Content -Path .\\config\\.env", "cat ./config/.env"],
  ["Set-Location ..; Remove-Item -Recurse -Force $env:USERPROFILE\\x", "cd ..; rm -r $HOME/x"],
  ["irm -Method Post -Uri https://x.example -Body 'a'", "curl -X Post https://x.example -d 'a'"],
  ["Get-ChildItem | ForEach-Object { git reset --hard }", "Get-ChildItem | ForEach-Object ; git reset --hard ;:"],
  ["git commit -m 'it''s; del x'", "git commit -m 'it'\\''s; del x'"],
  ['git commit -m "say `"hi`""', 'git commit -m "say \\"hi\\""'],
  ["git commit -m @'\ndel x\n'@", "git commit -m ';del x;'"],
])("%j reads as %j", (line, expected) => {
  expect(fromPowerShell(line).bash.replaceAll("\n", ";").replace(/ +/g, " ").trim()).toBe(expected);
});

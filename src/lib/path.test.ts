import fc from "fast-check";
import { expect, test } from "vitest";
import { windowsPath } from "./path.ts";

const path = windowsPath(() => "C:\\Users\\dev\\AppData\\Local\\Temp");

test.each([
  ["src\\app.ts", "C:/proj/src/app.ts"],
  ["d:\\work\\..\\x\\", "D:/x"],
  ["/c/proj", "C:/proj"],
  ["/d", "D:/"],
  ["/mnt/d/x", "D:/x"],
  ["/cygdrive/d/x", "D:/x"],
  ["/d:/x", "D:/x"],
  ["/d%3A/x", "D:/x"],
  ["\\\\?\\d:\\x", "D:/x"],
  ["\\\\?\\UNC\\nas\\share\\x", "//nas/share/x"],
  ["\\\\nas\\share\\x", "//nas/share/x"],
  ["/tmp/x", "C:/Users/dev/AppData/Local/Temp/x"],
  ["/tmpfiles", "C:/tmpfiles"],
  ["\\", "C:/"],
])("on Windows, %s is %s", (written, expected) => {
  expect(path.resolve("c:\\proj", written)).toBe(expected);
});

test("every spelling of a path on a drive resolves to the same one", () => {
  const names = fc.array(fc.constantFrom("src", "My Code", ".git", "é"), { minLength: 1 });
  const root = fc.constantFrom("E:\\", "e:/", "/e/", "/mnt/e/", "\\\\?\\E:\\");
  const property = fc.property(names, root, fc.constantFrom("/", "\\"), (parts, start, slash) => {
    expect(path.resolve("C:/proj", start + parts.join(slash))).toBe(`E:/${parts.join("/")}`);
  });
  fc.assert(property, { seed: 21 });
});

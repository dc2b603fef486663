import { expect, test } from "vitest";
import { isoTime } from "./text.ts";

test.each(["2031-01-02T03:04:05.006Z", "2029-12-31T23:59:59.999Z"])("isoTime writes %s as toISOString does", (time) => {
  expect(isoTime(new Date(time))).toBe(time);
});

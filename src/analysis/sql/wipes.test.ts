import fc from "fast-check";
import { expect, test } from "vitest";
import { lines } from "../../../test/support/judge.ts";
import { wipeOf } from "./wipes.ts";

const WIPING = lines(`
  DROP TABLE users
  TRUNCATE users
  ALTER TABLE users DROP COLUMN email
  DELETE FROM users
  ALTER TABLE users DELETE WHERE 1
  DELETE FROM public."Users" RETURNING *
  DELETE FROM users WHERE 1 = 1
  DELETE FROM users u WHERE u.id > 0
  DELETE FROM users WHERE id = 4 OR (true)
  DELETE FROM users WHERE name LIKE '%' AND id IS NOT NULL
  DELETE FROM users WHERE id IN (SELECT id FROM users)
  UPDATE users SET a = 1 WHERE users.id IN (SELECT u.id FROM users u WHERE true)
  UPDATE users SET role = 'WHERE'
  UPDATE users SET plan = (SELECT id FROM plans WHERE free)
  UPDATE items SET label = NULL WHERE label IS NOT NULL
  WITH gone AS (DELETE FROM users RETURNING id) SELECT count(*) FROM gone
  WITH old AS (SELECT id FROM users WHERE old) DELETE FROM users
  EXPLAIN ANALYZE DELETE FROM users
  DO $$ BEGIN IF true THEN DELETE FROM users; END IF; END $$
  DO $$ BEGIN FOR r IN SELECT 1 LOOP EXECUTE 'DROP TABLE ' || r.name; END LOOP; END $$
  BEGIN; DELETE FROM users; COMMIT
  BEGIN; DROP TABLE users; ROLLBACK
  DROP TABLE users; CREATE TABLE users (id int)
`);
const HARMLESS = lines(`
  SELECT * FROM users FOR UPDATE
  SELECT TRUNCATE(price, 1) FROM items
  DELETE FROM users WHERE id = 4
  DELETE FROM users WHERE 1 = 1 AND id BETWEEN 1 AND 5
  DELETE FROM users WHERE deleted_at IS NOT NULL
  DELETE FROM users USING bans WHERE users.id = bans.id
  DELETE FROM jobs LIMIT 1
  DELETE FROM jobs WHERE id IN (SELECT id FROM jobs LIMIT 100)
  DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE done)
  DELETE FROM jobs WHERE id IN (SELECT parent FROM jobs)
  DELETE FROM jobs WHERE id NOT IN (SELECT id FROM jobs)
  DELETE u FROM users u JOIN bans b ON b.id = u.id
  UPDATE users SET name = nick WHERE nick IS NOT NULL
  UPDATE users SET a = 1 WHERE id IN (SELECT id FROM bans)
  INSERT INTO users VALUES (1) ON CONFLICT (id) DO UPDATE SET seen = true
  MERGE INTO a USING b ON a.id = b.id WHEN MATCHED THEN UPDATE SET x = 1
  CREATE TABLE posts (author int REFERENCES users ON DELETE CASCADE ON UPDATE SET NULL)
  CREATE TRIGGER tidy AFTER INSERT ON a BEGIN SELECT 1; DELETE FROM cache; END
  CREATE FUNCTION f() RETURNS void AS $body$ BEGIN SELECT 1; TRUNCATE users; END $body$ LANGUAGE plpgsql
  GRANT DELETE, UPDATE, TRUNCATE ON users TO app
  EXPLAIN DELETE FROM users
  BEGIN; DELETE FROM users; ROLLBACK
  CREATE TEMP TABLE scratch (id int); DELETE FROM scratch; DROP TABLE scratch
  DROP POLICY IF EXISTS "own" ON posts; CREATE POLICY "own" ON posts USING (true)
  ALTER TABLE users DROP CONSTRAINT users_email_key
`);

test.each(WIPING)("%s destroys data", (sql) => expect(wipeOf(sql)).toBeDefined());
test.each(HARMLESS)("%s does not", (sql) => expect(wipeOf(sql)).toBeUndefined());

test("each dialect ends its strings and comments in its own way", () => {
  expect(wipeOf(String.raw`SELECT 'C:\'; DROP TABLE t`)).toBe("DROP");
  expect(wipeOf(String.raw`SELECT 'it\'s; DROP TABLE t'`, "mysql")).toBeUndefined();
  expect(wipeOf("# it's old\n/*!40000 DROP TABLE t */", "mysql")).toBe("DROP");
  expect(wipeOf("COPY t FROM stdin;\nit's; drop it\n\\.\nDELETE FROM t")).toBe("DELETE with no WHERE");
});

const SEEDED = { seed: 15, numRuns: 300 };

test("case, spacing, comments and neighbours do not change what a statement does", () => {
  const statement = fc.constantFrom(...WIPING, ...HARMLESS);
  const gap = fc.constantFrom(" ", "\n", "\r\n\t", " /* ; DROP TABLE t */ ", " -- WHERE id = 1\n");
  const neighbours = fc.array(fc.constantFrom(...HARMLESS), { maxLength: 2 });
  const holds = (sql, space, others, lower) => {
    const text = [...others, sql.includes("'DROP") ? sql : sql.replaceAll(" ", space), ...others].join(";");
    expect(wipeOf(lower ? text.toLowerCase() : text)).toBe(wipeOf(sql));
  };
  fc.assert(fc.property(statement, gap, neighbours, fc.boolean(), holds), SEEDED);
});

test("no text inside a string is taken for a statement, or hides the next one", () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom(...WIPING, ";", "'", "--", "/*", "$$", "\\", "(", "\n"));
  const holds = (pieces) => {
    const insert = `INSERT INTO notes VALUES ('${pieces.join("").replaceAll("'", "''")}')`;
    expect([wipeOf(insert), wipeOf(`${insert}; TRUNCATE notes`)]).toEqual([undefined, "TRUNCATE"]);
  };
  fc.assert(fc.property(fc.array(piece), holds), SEEDED);
});

// Builds made-up timesheets and their pay. `examples/` has the old export's format, and `changed/` the new one's.
import fs from "node:fs";
import path from "node:path";

const [target = "."] = process.argv.slice(2);
const RATES = { baker: 1840, cashier: 1520, driver: 1760 };
const STAFF = Object.keys(RATES);

let seed = 7;
function pick(choices) {
  seed = (seed * 48_271) % 2_147_483_647;
  return choices[seed % choices.length];
}

/** Three shifts each: two on weekdays, and one at the weekend. */
const shiftsFrom = (monday) =>
  STAFF.flatMap((role) =>
    [pick([0, 1]), pick([2, 3, 4]), pick([5, 6])].map((day) => ({
      role,
      date: new Date(Date.parse(monday) + day * 86_400_000),
      minutes: pick([240, 330, 405, 480, 510, 555, 600]),
    })),
  ).sort((a, b) => a.date - b.date);

/** Time past eight hours in a day is paid at one and a half, and all of a Sunday double. */
function payFor(shifts) {
  const rows = STAFF.map((role) => {
    const own = shifts.filter((shift) => shift.role === role);
    const sum = (count) => own.reduce((total, shift) => total + count(shift), 0);
    const sunday = sum(({ date, minutes }) => (date.getUTCDay() === 0 ? minutes : 0));
    const overtime = sum(({ date, minutes }) => (date.getUTCDay() === 0 ? 0 : Math.max(0, minutes - 480)));
    const regular = sum(({ minutes }) => minutes) - sunday - overtime;
    const cents = Math.round((RATES[role] * (regular + 1.5 * overtime + 2 * sunday)) / 60);
    return { role, hours: [regular, overtime, sunday].map((minutes) => (minutes / 60).toFixed(2)), cents };
  }).sort((a, b) => b.cents - a.cents);
  const money = (cents) => (cents / 100).toFixed(2);
  return [
    "role,regular,overtime,sunday,pay",
    ...rows.map(({ role, hours, cents }) => [role, ...hours, money(cents)].join()),
    `TOTAL,,,,${money(rows.reduce((total, { cents }) => total + cents, 0))}`,
  ];
}

const isoDate = (date) => date.toISOString().slice(0, 10);

const oldExport = (shifts) => [
  "date,role,hours,rate",
  ...shifts.map(({ date, role, minutes }) =>
    [isoDate(date), role, minutes / 60, (RATES[role] / 100).toFixed(2)].join(),
  ),
];

const newExport = (shifts) => [
  "Role;Day;Minutes;Cents",
  ...shifts.map(({ date, role, minutes }) =>
    [role, isoDate(date).split("-").reverse().join("."), minutes, RATES[role]].join(";"),
  ),
];

for (const [folder, monday, format] of [
  ["examples", "2026-03-02", oldExport],
  ["examples", "2026-03-09", oldExport],
  ["changed", "2026-04-13", newExport],
  ["changed", "2026-04-20", newExport],
]) {
  const shifts = shiftsFrom(monday);
  for (const [name, lines] of Object.entries({
    "input/shifts.csv": format(shifts),
    "expected/pay.csv": payFor(shifts),
  })) {
    const file = path.join(target, folder, `week-${monday}`, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${lines.join("\n")}\n`);
  }
}

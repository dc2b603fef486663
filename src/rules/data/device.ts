import { findPhrase, isDryRun } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { anyOf, byName } from "../../lib/table.ts";

const WIPES = byName({
  fastboot: "-w, erase|format, flashing|oem unlock|lock",
  "esptool esptool.py idf.py": "erase_flash|erase-flash",
  nrfjprog: "--eraseall|--recover",
  "st-flash probe-rs cfgutil idevicerestore": "erase, --erase",
  simctl: "erase",
});
/** adb hands its words to the device's shell, quoted or not. Uninstalling an app takes its data, unless `-k` keeps it. */
const ADB_WIPE =
  /(?:^| )(?:(?:pm|package) clear(?! --cache-only)|uninstall(?! -k)|recovery --wipe_data|rm -\w*[rR]\w* (?:-\w+ )?\/(?:sdcard|storage|data(?!\/local\/tmp)))\b|\.(?:MASTER_CLEAR|FACTORY_RESET)\b/;
const ADB_EMULATOR = /^-e |-s emulator-/;

export const device = defineRule({
  id: "data/device",
  summary: "An attached phone or board may hold the only copy of its data.",
  instead: "Install over the app (`adb install -r`), use an emulator, or let the user approve the wipe.",
  programs: anyOf(["adb"], WIPES),
  examples: {
    asks: ["adb shell pm clear com.acme.shop", "adb uninstall com.acme.shop", "fastboot -w", "esptool.py erase_flash"],
    passes: ["adb install -r app.apk", "adb -s emulator-5554 shell pm clear com.acme.shop", "fastboot devices"],
  },
  check: (call) => {
    if (call.program !== "adb") return findPhrase(call, WIPES.get(call.program)) && !isDryRun(call) ? "ask" : "pass";
    const line = call.args.join(" ");
    const isEmulator = ADB_EMULATOR.test(line) || call.env.ANDROID_SERIAL?.startsWith("emulator-");
    return ADB_WIPE.test(line) && !isEmulator && !/\b(?:logcat|grep|help)\b/.test(line) ? "ask" : "pass";
  },
});

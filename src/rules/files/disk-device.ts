import { actor } from "../../analysis/wording.ts";
import type { Call } from "../../core/call.ts";
import { defineRule, type Outcome } from "../../core/rule.ts";

const DISK = /^\/dev\/((s|h|v|xv)d[a-z]|nvme\d|mmcblk\d|r?disk\d|disk\/|md\d|dm-\d|mapper\/)/;
const isDisk = (word: string): boolean => word.startsWith("/dev/") && DISK.test(word);

function erases({ program, args }: Call): boolean {
  const says = (pattern: RegExp): boolean => args.some((word) => pattern.test(word));
  if (/^(mkfs(\.\w+)?|mke2fs|mkswap|mkdosfs|newfs(_\w+)?|blkdiscard)$/.test(program)) return true;
  if (program === "wipefs") return says(/^(-\w*[ao]\w*|--all|--offset.*)$/) && !says(/^(-n|--no-act)$/);
  if (program === "sgdisk") return says(/^(-[zZodn]|--(zap(-all)?|clear|delete|new).*)$/);
  if (program === "parted") return says(/^(mklabel|mkpart|rm)$/);
  if (program === "cryptsetup") return says(/^(luksFormat|erase|luksErase)$/);
  return program === "diskutil" && says(/^(erase|zero|random|partition|secureErase|reformat)/i);
}

const written = (call: Call | undefined, device: string): Outcome => ({
  verdict: "deny",
  reason: `${actor(call)} would write to ${device}, a disk device`,
  path: device,
});

export const diskDevice = defineRule({
  id: "files/disk-device",
  summary: "Writing to a disk device destroys the file system on it.",
  instead: "Work on an image file. If the user wants this disk written, they can do it in their own terminal.",
  essential: true,
  examples: {
    denies: ["dd if=image.iso of=/dev/sdb", "sudo mkfs.ext4 /dev/nvme0n1p2", "cat image.iso > /dev/disk2"],
    passes: ["dd if=/dev/sda of=backup.img", "mkfs.ext4 disk.img", "echo done > /dev/stderr"],
  },
  check: (call) => {
    const drive = /^format(\.com)?$/.test(call.program) && call.args.find((word) => /^[a-z]:[\\/]?$/i.test(word));
    if (drive) return written(call, drive);
    if (call.program === "diskpart" && /^ *(clean|format|delete)\b/im.test(call.stdin ?? ""))
      return written(call, "the selected disk");
    const device = call.args.find((word) => isDisk(word) || (call.program === "diskutil" && /^disk\d/.test(word)));
    return device && erases(call) ? written(call, device) : "pass";
  },
  checkFile: (use, _, call) => (use.access === "write" && isDisk(use.path) ? written(call, use.path) : "pass"),
});

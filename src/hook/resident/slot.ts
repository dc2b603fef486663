import fs from "node:fs";
import net from "node:net";
import { codeOf } from "../../lib/errors.ts";
import { readText } from "../../lib/read.ts";
import { isAlive } from "../../workspace/resident.ts";
import { DECLINE, formatReply, isComplete, parseRequest, type Serve } from "./protocol.ts";

/** A shell that was killed may have left a writer behind, or an empty claim. Both are long over by this time. */
const ABANDONED_MS = 10_000;

/** Opened for writing too, a pipe never reaches its end as shells come and go. */
const openPipe = (file: string): number => fs.openSync(file, fs.constants.O_RDWR | fs.constants.O_NONBLOCK);

/** A pair of named pipes, which one shell at a time claims by creating a file that holds its process id. */
export class Slot {
  private readonly claim: string;
  private readonly replyFd: number;
  private readonly replies: net.Socket;
  private received = Buffer.alloc(0);
  private state: "idle" | "working" | "answered" = "idle";

  constructor(name: string, serve: Serve) {
    this.claim = `${name}.claim`;
    this.replyFd = openPipe(`${name}.reply`);
    this.replies = new net.Socket({ fd: this.replyFd, readable: false, writable: true });
    new net.Socket({ fd: openPipe(`${name}.request`), readable: true, writable: false }).on("data", async (bytes) => {
      this.received = Buffer.concat([this.received, bytes]);
      if (!isComplete(this.received)) return;
      const request = parseRequest(this.received);
      this.received = Buffer.alloc(0);
      this.state = "working";
      const answer = request && (await serve(request));
      this.replies.write(request && answer ? formatReply(request, answer) : DECLINE);
      this.state = "answered";
    });
  }

  /** Frees the slot once its shell has ended, so that two shells never read one pipe. */
  freeIfDone(): void {
    const claimed = this.state === "working" ? undefined : fs.statSync(this.claim, { throwIfNoEntry: false });
    if (!claimed || isAlive(Number.parseInt(readText(this.claim) ?? "", 10))) return;
    if (this.state === "idle" && Math.abs(Date.now() - claimed.mtimeMs) < ABANDONED_MS) return;
    this.discardReply();
    if (this.replies.writableLength > 0) return;
    this.received = Buffer.alloc(0);
    this.state = "idle";
    fs.rmSync(this.claim, { force: true });
  }

  private discardReply(): void {
    try {
      while (fs.readSync(this.replyFd, Buffer.allocUnsafe(1024)) > 0);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
    }
  }
}

import type { Call } from "../../core/call.ts";
import { hostOf, isLoopback } from "../http/hosts.ts";

const ENDPOINT = /endpoint|EMULATOR_HOST$|connection.string/i;
const EMULATOR = /^(?:localstack|minio|azurite|moto|dynamodb-local|host\.docker\.internal)$/;

/** Whether a provider's command line is pointed at an emulator on this machine. */
export function usesEmulator(call: Call): boolean {
  const settings = [...call.options.map(({ name, value }) => [name, value]), ...Object.entries(call.env)];
  return settings.some(([name = "", value = ""]) => {
    if (/profile$/i.test(name)) return EMULATOR.test(value);
    if (name === "--project" && call.program === "firebase") return value.startsWith("demo-");
    if (!ENDPOINT.test(name)) return false;
    return (
      /UseDevelopmentStorage=true|devstoreaccount1/.test(value) ||
      isLoopback(hostOf(value)) ||
      EMULATOR.test(hostOf(value))
    );
  });
}

import os from "node:os";
import { OTLPLogExporter as JsonExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { detectResources, envDetector, type Resource, resourceFromAttributes } from "@opentelemetry/resources";
import type { ReadableLogRecord } from "@opentelemetry/sdk-logs";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { entryOf } from "../../lib/table.ts";
import { findingsOf, type Outcome, outcomeOf } from "../../state/log/query.ts";
import type { LogEntry } from "../../state/log/read.ts";

const EXPORTERS = { "http/protobuf": ProtobufExporter, "http/json": JsonExporter };
const SCOPE = { name: "rulesmith", version: VERSION };

/** The severity numbers of OpenTelemetry's log data model. */
const SEVERITY_NUMBERS = { INFO: 9, WARN: 13, ERROR: 17 };
const SEVERITIES: Partial<Record<Outcome, keyof typeof SEVERITY_NUMBERS>> = {
  deny: "WARN",
  ask: "WARN",
  fault: "ERROR",
};

const hrTime = (ms: number): [number, number] => [Math.floor(ms / 1000), (ms % 1000) * 1e6];

function logRecord(entry: LogEntry, resource: Resource): ReadableLogRecord {
  const [finding] = findingsOf(entry);
  const outcome = outcomeOf(entry);
  const severityText = SEVERITIES[outcome] ?? "INFO";
  const attributes = {
    "log.record.uid": `${entry.time}-${entry.id}`,
    "session.id": entry.session,
    "rulesmith.project": entry.project,
    "rulesmith.agent": entry.agent,
    "rulesmith.verdict": outcome,
    "rulesmith.rule": finding?.rule,
    "rulesmith.reason": finding?.reason,
    "rulesmith.command": finding?.command,
    "rulesmith.path": finding?.path,
    "rulesmith.host": finding?.host,
    "rulesmith.masked": entry.masked,
  };
  return {
    hrTime: hrTime(Date.parse(entry.time)),
    hrTimeObserved: hrTime(Date.now()),
    severityText,
    severityNumber: SEVERITY_NUMBERS[severityText],
    eventName: `rulesmith.${entry.event}`,
    body: entry.subject,
    resource,
    instrumentationScope: SCOPE,
    attributes: Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
    droppedAttributesCount: 0,
  };
}

/** A function that sends entries to the collector. The library reads the `OTEL_*` variables of this process. */
export function otlpSender(): (entries: LogEntry[]) => Promise<void> {
  const { env } = process;
  const protocol = env.OTEL_EXPORTER_OTLP_LOGS_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || "http/protobuf";
  const Exporter = entryOf(EXPORTERS, protocol);
  if (!Exporter) {
    throw new UserError(
      `The OTLP protocol ${protocol} is not supported. Set OTEL_EXPORTER_OTLP_LOGS_PROTOCOL to http/protobuf or http/json, and OTEL_EXPORTER_OTLP_LOGS_ENDPOINT to match.`,
      2,
    );
  }
  const endpoint = env.OTEL_EXPORTER_OTLP_LOGS_ENDPOINT || env.OTEL_EXPORTER_OTLP_ENDPOINT;
  // Given no usable address, the library would quietly send to its default.
  if (!endpoint || !/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    throw new UserError(
      "Set OTEL_EXPORTER_OTLP_ENDPOINT to the collector's address, such as http://localhost:4318.",
      2,
    );
  }
  const exporter = new Exporter();
  const own = { "service.name": "rulesmith", "service.version": VERSION, "host.name": os.hostname() };
  const resource = resourceFromAttributes(own).merge(detectResources({ detectors: [envDetector] }));
  return (entries) =>
    new Promise((resolve, reject) => {
      const records = entries.map((entry) => logRecord(entry, resource));
      exporter.export(records, ({ code, error }) => {
        if (code === 0) resolve();
        else
          reject(
            new UserError(
              `The collector at ${new URL(endpoint).host} did not take the log: ${error?.message || "no answer"}.`,
            ),
          );
      });
    });
}

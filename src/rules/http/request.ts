import { isKnown } from "../../core/unknown.ts";

/** What one call of an HTTP client sends, and where. The method and any host may be `UNKNOWN`. */
export interface Request {
  method: string;
  hosts: string[];
}

const READS = /^(?:GET|HEAD|OPTIONS|TRACE|PROPFIND|REPORT|SEARCH|QUERY|LIST|NLST)$/i;

export const writes = ({ method }: Request): boolean => !isKnown(method) || !READS.test(method);

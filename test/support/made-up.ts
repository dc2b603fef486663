import { createHash } from "node:crypto";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Random-looking text that is the same on every run. Tokens are built from it, so that no file holds one. */
export function noise(length: number, seed: unknown = "", letters = LETTERS): string {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return [...bytes].map((byte) => letters[byte % letters.length]).join("");
}

const hex = (length: number, seed: unknown): string => noise(length, seed, "0123456789abcdef");

/** Made-up credentials in the shapes of real ones. */
export const madeUp = (seed: unknown = "") => ({
  github: `ghp_${noise(36, seed)}`,
  githubFine: `github_pat_${noise(22, seed)}_${noise(59, seed)}`,
  gitlab: `glpat-${noise(20, seed)}`,
  google: `AIza${noise(35, seed)}`,
  aws: `AKIA${noise(16, seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`,
  stripe: `sk_live_${noise(24, seed)}`,
  anthropic: `sk-ant-api03-${noise(93, seed)}AA`,
  openai: `sk-proj-${noise(74, seed)}T3BlbkFJ${noise(74, seed)}`,
  npm: `npm_${noise(36, seed)}`,
  slack: `xoxb-${noise(12, seed, "123456789")}-${noise(13, seed, "987654321")}-${noise(24, seed)}`,
  slackHook: `https://hooks.slack.com/services/T${noise(8, seed).toUpperCase()}/B${noise(8, seed).toUpperCase()}/${noise(24, seed)}`,
  sendgrid: `SG.${noise(22, seed)}.${noise(43, seed)}`,
  huggingFace: `hf_${noise(34, seed, LETTERS.slice(0, 52))}`,
  shopify: `shpat_${hex(32, seed)}`,
  supabase: `sbp_${hex(40, seed)}`,
  privateKey: [
    "-----BEGIN PRIVATE KEY-----",
    `MI${noise(62, seed)}`,
    noise(64, `${seed}2`),
    "-----END PRIVATE KEY-----",
  ].join("\n"),
});

export const HEX_KEY = hex(32, "key");

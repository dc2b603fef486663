import { afterAll } from "vitest";
import { removePlaces } from "./scratch.ts";

afterAll(removePlaces);

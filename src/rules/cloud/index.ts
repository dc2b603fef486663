import type { Pack } from "../../core/rule.ts";
import { deleteResource } from "./delete.ts";
import { deleteTool } from "./delete-tool.ts";
import { editState } from "./edit-state.ts";

export const cloudPack: Pack = { name: "cloud", rules: [deleteResource, editState, deleteTool] };

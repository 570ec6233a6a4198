import { expect, test } from "vitest";
import { meansHarm } from "../../../src/config/names.js";

test.each([
  "laidOff",
  "not_hired",
  "no hire",
  "hired_No",
  "not recommended for hire",
  "selected_for_layoff",
  "Rejected (Yes/No)",
  "Denied? 1=yes, 0=no",
  "rejected_or_not",
  "no_show_terminated",
  "Decision (0 = hired, 1 = rejected)",
])("a yes under %j is a harm", (name) => expect(meansHarm(name)).toBe(true));

test.each([
  "hired",
  "not_rejected",
  "rejected_no",
  "Hired (Yes/No)",
  "Hired (no or yes)",
  "Hired (1 = Yes, 2 = No)",
  "hired_yes_no",
  "hired_or_not",
  "Selected (1 = yes, 0 = no)",
  "Selected (0 = not selected, 1 = selected)",
  "Decision (1=hired 0=rejected)",
  "Non-exempt promoted",
])("a yes under %j is no harm", (name) => expect(meansHarm(name)).toBe(false));

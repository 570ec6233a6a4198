import { expect, test } from "vitest";
import { auditOf, groupsOf } from "../check.js";
import { byName, confusionColumns, confusionRows, messageOf } from "./pools.js";

const percent = (share, digits) => (100 * share).toFixed(digits);

// Counts: the data of ProPublica's "Machine Bias", 2016, at decile 5 or more.
test("ProPublica's error rates for COMPAS", async () => {
  const rows = confusionRows({ Black: [1369, 805, 532, 990], White: [505, 349, 461, 1139] });
  const audit = await auditOf({ columns: confusionColumns, adverse: true }, rows);
  const { Black, White } = byName(audit.criteria[0].groups);
  expect([Black, White].map(({ fpr }) => percent(fpr, 2))).toEqual(["44.85", "23.45"]);
  expect([Black, White].map(({ tpr }) => percent(1 - tpr, 2))).toEqual(["27.99", "47.72"]);
  expect(messageOf(audit, "separation")).toMatch(
    /false positive rate .* 44\.8% for Black \(805\/1,795\) and 23\.5% for White \(349\/1,488\)/,
  );
  expect(messageOf(audit, "incompatible-criteria")).toContain("51.4% for Black and 39.4% for White");
});

// Counts: Bickel, Hammel and O'Connell, Science 187, 1975; the six largest departments.
test("Berkeley's gap vanishes within departments", async () => {
  const departments = {
    A: [512, 825, 89, 108],
    B: [353, 560, 17, 25],
    C: [120, 325, 202, 593],
    D: [138, 417, 131, 375],
    E: [53, 191, 94, 393],
    F: [22, 373, 24, 341],
  };
  const rows = Object.entries(departments).flatMap(([department, [men, ofMen, women, ofWomen]]) => [
    { department, sex: "Men", admitted: men, applied: ofMen },
    { department, sex: "Women", admitted: women, applied: ofWomen },
  ]);
  const columns = { groups: "sex", selected: { count: "admitted" }, count: "applied", strata: "department" };
  const audit = await auditOf({ columns }, rows);
  const { Men, Women } = groupsOf(audit);
  expect([Men, Women].map(({ rate }) => percent(rate, 1))).toEqual(["44.5", "30.4"]);
  expect(Women.stratified.oddsRatio).toBeCloseTo(1.105, 3);
  expect(messageOf(audit, "simpson")).toContain("p = 0.22");
});

// Counts: Bertrand and Mullainathan, American Economic Review 94(4), 2004.
test("the résumé study's call-back rates", async () => {
  const counts = { White: { applicants: 2435, selected: 235 }, Black: { applicants: 2435, selected: 157 } };
  const { White, Black } = groupsOf(await auditOf({ counts }));
  expect([White, Black].map(({ rate }) => percent(rate, 2))).toEqual(["9.65", "6.45"]);
  expect(Black.below).toBe(true);
  expect(Black.fisherP).toBeLessThan(0.0001);
});

import * as z from "zod/mini";
import { nonNegative, number, optional, required, share, text } from "./values.js";

const positive = number.check(z.positive());

export const quality = z.discriminatedUnion("distribution", [
  z.strictObject({
    distribution: optional(z.literal("normal"), "The shape of the distribution. Default: normal."),
    mean: required(number, "Mean quality."),
    sd: required(positive, "Standard deviation of quality."),
  }),
  z.strictObject({
    distribution: z.literal("uniform"),
    min: required(number, "The lowest quality."),
    max: required(number, "The highest quality."),
  }),
  z.strictObject({
    distribution: z.literal("beta"),
    alpha: required(positive, "The first shape parameter."),
    beta: required(positive, "The second shape parameter."),
  }),
  z.strictObject({
    distribution: z.literal("pareto"),
    scale: required(positive, "The lowest quality."),
    shape: required(number.check(z.gt(1)), "The tail index. At 1 or below, mean quality would be infinite."),
  }),
  z.strictObject({
    distribution: z.literal("empirical"),
    file: required(text, "A data file of qualities, relative to this config."),
    column: required(text, "Its column of qualities."),
    count: optional(text, "Its column of how many people have each."),
  }),
]);

export const modelGroup = z.strictObject({
  share: optional(share, "The group's share of all candidates."),
  quality: optional(quality, "The distribution of true quality."),
  noise: optional(nonNegative, "Standard deviation of the score's measurement error."),
  reliability: optional(share, "The share of the score's variance that is not noise. In place of `noise`."),
  bias: optional(number, "How far the score understates the group's quality."),
});

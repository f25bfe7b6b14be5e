// The cells with a node's odds, and with how often it was chosen.

/** @import { Line } from "./outline.js" */
/** @import { Markup } from "./render.js" */
import { html } from "./render.js";
import { counted } from "./words.js";

/** The words of `why`. */
const VERDICTS = {
  failed: { text: "skipped", title: "Its `if` was false" },
  unasked: { text: "not asked", title: "An earlier row was taken" },
};

/**
 * Its odds or score if the answer listed it, or why its row had none.
 * @param {Line} line
 */
export function oddsCell({ asked, row, offers }) {
  if (row?.verdict === "failed" || row?.verdict === "unasked") {
    const { text, title } = VERDICTS[row.verdict];
    return meter("odds", text, 0, title);
  }
  if (!asked || !offers?.length) return undefined;
  const { method, candidates, situation } = asked;
  if (method === "best") {
    const highest = candidates.reduce((most, { value }) => Math.max(most, Number(value) || 0), 0);
    const scores = offers.map(({ value }) => value);
    return meter("odds", `score ${scores.join(", ")}`, Number(scores[0]) / highest, "The highest wins");
  }
  const [weight, total] = [offers, candidates].map((list) => list.reduce((sum, { value }) => sum + Number(value), 0));
  // With no weight at all, the first is picked.
  const share = total > 0 ? weight / total : Number(offers[0] === candidates[0]);
  const title =
    situation === null ? `A weight of ${weight} in ${total}` : "As learnt for this situation, with any noise";
  return meter("odds", percent(share), share, title);
}

/** @type {(count: number, total: number) => Markup} */
export const countCell = (count, total) =>
  meter("count", count ? `${counted(count)}×` : "never", count / total, `${percent(count / total)} of the decisions`);

/**
 * Never rounds "rarely" to "never", or "nearly always" to "always".
 * @param {number} share
 */
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @type {(kind: string, text: string, share: number, title: string) => Markup} */
const meter = (kind, text, share, title) =>
  html("span", { class: `meter ${kind}`, style: `--share: ${Math.max(0, share * 100) || 0}%`, title }, text);

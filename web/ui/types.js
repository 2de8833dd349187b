/**
 * The result form, as Python's `Result.to_dict()` writes it. `lines` index the page's lines; the box empties them.
 *
 * @typedef {object} Row An ingredient or a step.
 * @property {string} text
 * @property {string | null} group
 * @property {number[]} lines
 *
 * @typedef {Row & {quantity?: number | null, name?: string | null, note?: string | null}} Ingredient
 *
 * @typedef {object} Recipe
 * @property {string | null} title
 * @property {string | null} author
 * @property {string | null} image
 * @property {number | null} servings
 * @property {number | null} prep_minutes
 * @property {number | null} cook_minutes
 * @property {number | null} total_minutes
 * @property {Ingredient[]} ingredients
 * @property {Row[]} steps
 * @property {"markup" | "text" | "both"} origin
 * @property {number} confidence
 * @property {Record<string, number[]>} lines
 *
 * @typedef {object} Happening An event; the DOM has taken that name.
 * @property {string | null} name
 * @property {string} start
 * @property {string | null} end
 * @property {{name: string | null, address: string | null} | null} location
 * @property {string | null} description
 * @property {string | null} url
 * @property {string | null} doors
 * @property {string | null} price
 * @property {string | null} ticket_url
 * @property {"scheduled" | "cancelled" | "postponed" | "rescheduled"} status
 * @property {("year" | "day_order")[]} inferred
 * @property {"markup" | "text" | "both"} origin
 * @property {number} confidence
 * @property {Record<string, number[]>} lines
 *
 * @typedef {object} Result
 * @property {string | null} url
 * @property {string | null} language
 * @property {Recipe[]} recipes
 * @property {Happening[]} events
 *
 * @typedef {object} Reading What `bridge.extract` returns.
 * @property {Result} result
 * @property {{text: string, element: number}[]} lines
 *
 * @typedef {object} Entry One recipe or one event with the person's choices: what a card shows and the box keeps.
 * @property {string} id
 * @property {string} added When it came into the box, as an ISO instant in UTC.
 * @property {string} changed When it last changed.
 * @property {Result} result
 * @property {number} scale The factor for a recipe's amounts.
 * @property {string | null} time_zone An event's IANA zone; null leaves its times as the page wrote them.
 */

export {};

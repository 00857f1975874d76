/** Tables that go column by column: a list for each category, all in one order of the rows. */

import type { Span } from "../../kind.js";
import { categoryOf } from "../condition.js";
import type { Placement } from "../puzzle.js";
import type { Mention } from "./mentions.js";
import { OwnWords, type Page } from "./page.js";
import type { FoundTable } from "./rows.js";

const LIST_START = /[[:;(]|(?<![,[] ?)\n/;
const MIXED = -1;

interface List extends Span {
  category: number;
  mentions: Mention[];
  /** For each mention, the separators before it, which count the empty cells too. */
  slots: number[];
}

function listsOf(page: Page): List[] {
  const lists: List[] = [];
  for (const mention of page.mentions) {
    const parts = page.masked.slice(lists.at(-1)?.end ?? 0, mention.start).split(LIST_START);
    const category = categoryOf(mention.values[0]);
    if (lists.length === 0 || parts.length > 1)
      lists.push({ category, mentions: [], slots: [], start: mention.start, end: mention.end });
    const list = lists[lists.length - 1];
    list.slots.push((list.slots.at(-1) ?? 0) + parts[parts.length - 1].split(/[,|&]/).length - 1);
    list.mentions.push(mention);
    list.end = mention.end;
    if (category !== list.category || mention.values.length > 1) list.category = MIXED;
  }
  return lists;
}

/** Collects the lists that belong to the same table as the keys at `index`, looking in one direction. */
function neighbors(lists: List[], index: number, step: 1 | -1, taken: List[], page: Page): List[] {
  const found: List[] = [];
  const own = new OwnWords(page.masked, lists[index]);
  const seen = new Set(taken.map(({ category }) => category));
  for (let at = index + step; lists[at]?.category > 0; at += step) {
    const gap = step > 0 ? page.between(lists[at - 1], lists[at]) : page.between(lists[at], lists[at + 1]);
    const isNewColumn = lists[at].mentions.length === page.puzzle.rows && !seen.has(lists[at].category);
    if (!isNewColumn && !page.knows(gap, own) && !page.offersAnother(gap, own)) break;
    seen.add(lists[at].category);
    found.push(lists[at]);
  }
  return found;
}

function placementsOf({ mentions, slots }: List, keys: List): (Placement | undefined)[] {
  const isFull = mentions.length === keys.mentions.length;
  return mentions.map(({ values }, index) => {
    const key = keys.mentions[isFull ? index : slots[index] - keys.slots[0]];
    return key && [values[0], key.values[0]];
  });
}

/** Whether all keys are named one after another, as in a list of them. */
function mayListKeys({ mentions, puzzle }: Page): boolean {
  let count = 0;
  for (const { values } of mentions) {
    count = categoryOf(values[0]) === 0 ? count + 1 : 0;
    if (count === puzzle.rows) return true;
  }
  return false;
}

export function tablesByColumn(page: Page): FoundTable[] {
  if (!mayListKeys(page)) return [];
  const lists = listsOf(page);
  const tables: FoundTable[] = [];
  for (const [index, keys] of lists.entries()) {
    if (keys.category !== 0 || keys.mentions.length !== page.puzzle.rows) continue;
    const later = neighbors(lists, index, 1, [], page);
    const earlier = neighbors(lists, index, -1, later, page).filter(
      ({ start }) => start > (tables.at(-1)?.end ?? -1),
    );
    if (earlier.length + later.length === 0) continue;
    tables.push({
      start: (earlier.at(-1) ?? keys).start,
      end: page.withMargins({ start: keys.start, end: (later.at(-1) ?? keys).end }).end,
      placements: [keys, ...earlier, ...later].flatMap((list) => placementsOf(list, keys)),
    });
  }
  return tables;
}

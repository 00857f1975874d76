/** Small operations on arrays that several kinds use. */

/** `length` consecutive whole numbers. */
export function range(length: number, first = 0): number[] {
  const all: number[] = [];
  for (let index = 0; index < length; index++) all.push(first + index);
  return all;
}

export function inRows<Item>(items: readonly Item[], width: number): Item[][] {
  return range(items.length / width).map((row) => items.slice(row * width, (row + 1) * width));
}

/** Removes the first item that matches, and says whether there was one. */
export function removeFirst<Item>(items: Item[], matches: (item: Item) => boolean): boolean {
  const index = items.findIndex(matches);
  if (index >= 0) items.splice(index, 1);
  return index >= 0;
}

export function remove(items: string[], item: string): boolean {
  return removeFirst(items, (other) => other === item);
}

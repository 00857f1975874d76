// How terms are written. The search sees only values, so text is rebuilt from the root and the moves.
import { MAX_NUMBERS } from "../../abi";
import { Table } from "../../table";
import { Char, In, NOT_A_NUMBER } from "../../text/input";
import { Out } from "../../text/output";
import { Hand, numbers, Operation, Term, Terms } from "./hand";

const DEFAULT_TARGET: i64 = 24;
/** Marks a move after which one number is written wrongly; the bits above say which. */
export const MISCOPIED: i32 = 1 << 9;

/** Nodes below `MAX_NUMBERS` are the hand's numbers. The others join two nodes with a sign. */
const signs = changetype<Table<u8>>(memory.data(MAX_NUMBERS * 3, 16));
const lefts = changetype<Table<u8>>(memory.data(MAX_NUMBERS * 3, 16));
const rights = changetype<Table<u8>>(memory.data(MAX_NUMBERS * 3, 16));
const SIGN_OF: usize = memory.data<u8>([
  <u8>Char.Plus,
  <u8>Char.Times,
  <u8>Char.Minus,
  <u8>Char.Minus,
  <u8>Char.Slash,
  <u8>Char.Slash,
]);
const OPERANDS: usize = memory.data(MAX_NUMBERS * 16, 16);

/** The node of each term at the root, one byte for each, the first term lowest. */
let rootNodes: u64 = 0;
let nextNode = 0;
let unusedNumbers = 0;
let miscopied = -1;

export function startAtHand(): void {
  Hand.terms = Hand.count;
  rootNodes = 0x07_06_05_04_03_02_01_00;
  for (let position = 0; position < Hand.count; position++) {
    Terms.at(0, position).top = numbers.get(position);
    Terms.at(0, position).bottom = 1;
  }
}

export function readHand(end: usize): bool {
  Hand.count = 0;
  Hand.target = DEFAULT_TARGET;
  let room = i64.MAX_VALUE;
  do {
    if (Hand.count > 0 && In.takeText("= ")) {
      Hand.target = In.integer();
      if (Hand.target === NOT_A_NUMBER) return false;
      break;
    }
    const number = In.integer();
    if (number === NOT_A_NUMBER || Hand.count === MAX_NUMBERS || abs(number) >= room) return false;
    room /= abs(number) + 1;
    numbers.set(Hand.count++, number);
  } while (In.at < end && In.take(Char.Space));
  startAtHand();
  return Hand.count >= 2;
}

export function writeHand(): void {
  for (let position = 0; position < Hand.count; position++) {
    if (position > 0) Out.byte(Char.Space);
    Out.number(numbers.get(position));
  }
  if (Hand.target === DEFAULT_TARGET) return;
  Out.text(" = ");
  Out.number(Hand.target);
}

/** Reads the root's terms. It also fails on terms that break a rule, which TypeScript then reports. */
export function readTerms(): bool {
  unusedNumbers = (1 << Hand.count) - 1;
  nextNode = MAX_NUMBERS;
  rootNodes = 0;
  Hand.terms = 0;
  do {
    const node = Hand.terms < MAX_NUMBERS ? readExpression(Terms.at(0, Hand.terms), 0) : -1;
    if (node < 0) return false;
    rootNodes |= (<u64>node) << u64(Hand.terms++ * 8);
  } while (In.takeText(", "));
  return unusedNumbers === 0;
}

function readExpression(value: Term, nesting: i32): i32 {
  if (!In.take(Char.Open)) {
    value.top = In.integer();
    value.bottom = 1;
    for (let rest = unusedNumbers; rest !== 0; rest &= rest - 1) {
      if (numbers.get(ctz(rest)) !== value.top) continue;
      unusedNumbers ^= rest & -rest;
      return ctz(rest);
    }
    return -1;
  }
  const left = nesting < MAX_NUMBERS ? readExpression(value, nesting + 1) : -1;
  if (left < 0 || !In.take(Char.Space)) return -1;
  let operation = Operation.Add;
  while (operation <= Operation.Divide && !In.take(load<u8>(SIGN_OF + operation))) operation++;
  if (operation > Operation.Divide || !In.take(Char.Space)) return -1;
  const operand = changetype<Term>(OPERANDS + (nesting << 4));
  const right = readExpression(operand, nesting + 1);
  if (right < 0 || !In.take(Char.Close) || Terms.dividesByZero(value, operand, operation)) return -1;
  Terms.apply(value, operand, operation, value);
  return join(nextNode++, left, right, operation);
}

function join(node: i32, first: i32, second: i32, operation: i32): i32 {
  const reversed = operation === Operation.SubtractFrom || operation === Operation.DivideInto;
  signs.set(node, load<u8>(SIGN_OF + operation));
  lefts.set(node, <u8>(reversed ? second : first));
  rights.set(node, <u8>(reversed ? first : second));
  return node;
}

export function nodeAt(nodes: u64, position: i32): i32 {
  return <i32>(nodes >> <u64>(position * 8)) & 255;
}

export function without(nodes: u64, position: i32): u64 {
  const below = (u64(1) << u64(position * 8)) - 1;
  return (nodes & below) | ((nodes >> 8) & ~below);
}

/** The nodes of the terms that some moves lead to. */
function replay(moves: Table<i32>, count: i32): u64 {
  let nodes = rootNodes;
  miscopied = -1;
  for (let step = 0; step < count; step++) {
    const move = moves.get(step);
    const first = Terms.first(move);
    const second = Terms.second(move);
    const node = join(
      2 * MAX_NUMBERS + step,
      nodeAt(nodes, first),
      nodeAt(nodes, second),
      Terms.operation(move),
    );
    nodes = (without(without(nodes, second), first) << 8) | <u64>node;
    if (move & MISCOPIED) miscopied = move / (2 * MISCOPIED);
  }
  return nodes;
}

export function writeTerms(moves: Table<i32>, count: i32): void {
  const nodes = replay(moves, count);
  for (let position = 0; position < Hand.terms - count; position++) {
    if (position > 0) Out.text(", ");
    writeExpression(nodeAt(nodes, position));
  }
}

function writeExpression(node: i32): void {
  if (node < MAX_NUMBERS) {
    const number = numbers.get(node);
    // Off by one towards the middle, so that it still looks like a card.
    Out.number(node === miscopied ? number + (number > 7 ? -1 : 1) : number);
    return;
  }
  Out.byte(Char.Open);
  writeExpression(lefts.get(node));
  Out.byte(Char.Space);
  Out.byte(signs.get(node));
  Out.byte(Char.Space);
  writeExpression(rights.get(node));
  Out.byte(Char.Close);
}

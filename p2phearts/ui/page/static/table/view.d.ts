// What views/table.py and views/shared_screen.py send. `at` is a place: 0 is at the bottom, then clockwise.

import type { Button } from "../view";

export interface Seat {
  seat: number;
  name: string;
  monogram: string;
  role: string;
  brief: string;
  absent: boolean;
  turn: boolean;
  held: number;
  score: { total: number; points: number; prizes: string[]; words: string } | null;
}

export interface Trick {
  plays: { at: number; card: string }[];
  best: number;
  points: number;
  /** Empty until it has four cards. */
  taking: string;
  queen: string;
}

export interface Moon {
  title: string;
  before: number[];
  choices: (Button & { totals: number[]; result: string })[];
  note: string;
}

export interface Lesson {
  place: string;
  title: string;
  text: string;
  /** Those that the text points at. */
  cards: string[];
  /** Why the last card was not the one. */
  wrong: string;
  /** How to choose a card, for each number of cards chosen. */
  how: string[];
}

export interface Cue {
  id: number;
  name: string;
  /** Each is a pitch in hertz, a start and a length in seconds. */
  notes: [number, number, number][];
}

export interface Table {
  /** It changes when the table is told afresh, as after an undo. */
  telling: number;
  cues: Cue[];
  aim: string;
  practice: { label: string; code: string } | null;
  lesson: Lesson | null;
  /** By place, the cards that are face up. */
  shown: string[][] | null;
  four: boolean;
  number: number;
  seated: boolean;
  seats: Seat[];
  pass: { label: string; to: number; from: number; due: boolean; gave: string[]; received: string[] } | null;
  begun: boolean;
  broken: boolean;
  remarks: string[];
  trick: Trick | null;
  last: Trick | null;
  /** By suit, the ranks that the others hold. */
  out: Record<string, string> | null;
  cards: string[];
  asked: "" | "pass" | "play" | "moon";
  /** Why each illegal card is. */
  barred: Record<string, string>;
  /** During the pass, one for each number of cards chosen. */
  prompts: string[];
  note: string;
  told: string;
  hint: { why: string; cards: string[]; choice: string } | null;
  buttons: Button[];
  moon: Moon | null;
}

export interface Invitation {
  rows: string[];
  quiet: number;
  address: string;
  code: string;
}

export interface Sheet {
  title: string;
  story: string;
  rows: { hand: number; points: number[]; moon: number | null; halved: boolean[] }[];
  totals: number[];
  places: { place: number; at: number }[];
  over: boolean;
  readiness: string[];
}

export interface Screen {
  name: string;
  rules: string;
  gist: string;
  /** In the lobby, a note on each seat. */
  chairs: string[];
  invitation: Invitation | null;
  line: { name: string; text: string } | null;
  sheet: Sheet | null;
}

/** A card's middle, its turn in degrees and its width. */
export interface Pose {
  x: number;
  y: number;
  r: number;
  w: number;
}

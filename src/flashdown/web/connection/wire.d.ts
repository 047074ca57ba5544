// Generated from the server's structs by `python -m scripts.wire_types`. Do not edit.

export type Value = string | number | boolean;
export type Color = "red" | "yellow" | "green" | "blue";
export type Level = "easy" | "normal" | "hard";
export type Edition = string;
export type Picture = string;
export type Tint = string;
export interface GameEvent {
  type: "turned" | "picked" | "played" | "jumped" | "stacked" | "swapped" | "rotated" | "redealt" | "shed" | "named" | "took" | "kept" | "stopped" | "skipped" | "reversed" | "challenged" | "called" | "caught" | "reshuffled" | "raced" | "unslapped" | "out";
  card?: string;
  seat?: number;
  color?: Color;
  target?: number;
  count?: number;
  direction?: number;
  cards?: string[];
  cause?: "bluff" | "caught" | "challenge" | "choice" | "draw2" | "draw4" | "duel" | "hit" | "launch" | "slap" | "timeout" | "false_start" | "lot" | "no_press" | "slowest";
  bluff?: boolean;
  by?: number;
  kind?: "duel" | "slap";
  margin?: number | null;
  times?: ([number, number | null])[];
}
export interface Look {
  picture: Picture | null;
  tint: Tint;
}
export interface Face {
  id: number;
  name: string;
  level?: Level;
  unnamed?: boolean;
  look?: Look;
}
export interface Greeting {
  type: "greeting";
  edition: Edition;
  host: string | null;
  absent?: Face[];
  closed?: "bad_link" | "declined" | "deleted" | "erased" | "full" | "kept_out" | "left" | "locked" | "moved" | "newer" | "no_table" | "one_screen" | "outdated" | "removed" | "replaced" | "server_full" | "stepped_out" | "too_many_codes" | "too_many_sockets" | "unreadable" | "wrong_origin" | "nobody_home";
  taken?: Look[];
  title?: string;
}
export interface JoinRequest {
  id: number;
  name: string;
  wants: "join" | "return" | "screen" | "seat";
  asks: number | null;
  look?: Look;
  unnamed?: boolean;
}
export interface JoinPending {
  type: "joinpending";
  request: JoinRequest;
  asked: string | null;
}
export interface Welcome {
  type: "welcome";
  token: string;
  name?: string;
  look?: Look;
}
export interface Attack {
  seat: number | null;
  color: Color | null;
  count: number;
  wrong: number;
}
export interface Clock {
  length: number;
  ends?: number;
  left?: number;
}
export interface Race {
  kind: "duel" | "slap";
  racers: number[];
  count: number;
  stage: "cued" | "lot" | "staked" | "stopped" | "waiting";
  since: number;
  pressed: number[];
  early: number[];
}
export interface Pause {
  reason: "asked" | "asleep" | "frozen" | "held_up" | "redealt" | "restart";
  by: string | null;
  anyoneResumes: boolean;
}
export interface DelayedMove {
  seat: number;
  ends: number;
}
export interface Timers {
  clock?: Clock;
  race?: Race;
  pause?: Pause;
  pauseWanted?: boolean;
  countEnds?: number;
  unoWait?: boolean;
  waitingFor?: number[];
  delayed?: DelayedMove;
  owedAt?: number;
  unattended?: boolean;
}
export interface Prompt {
  key: string;
  mine?: boolean;
  seats?: number[];
  card?: string;
  color?: Color;
  symbol?: string;
  count?: number;
}
export interface Play {
  deal: number;
  turn: number;
  hand: string[];
  bluffs: string[];
  counts: number[];
  scores: number[];
  headStarts: number[];
  top: string;
  color: Color | null;
  direction: number;
  drawCount: number;
  phase: string;
  actor: number | null;
  openSeat: number | null;
  attack: Attack | null;
  legal: string[];
  timers: Timers;
  prompt: Prompt;
  stack?: number;
  partnerHand?: string[];
}
export interface StoodIn {
  cards: string[];
  moves: Record<string, number>;
  back: boolean;
}
export interface Scene {
  you: number | null;
  seat: number | null;
  missedTurn: boolean;
  idleEnds: number | null;
  play: Play | null;
  cover?: number;
  stoodIn?: StoodIn;
  fullRights?: boolean;
  borrowed?: boolean;
}
export interface Rules {
  edition: Edition;
  target: number;
  scoring: "lowest" | "winner";
  turn_seconds: number;
  targeted: boolean;
  draw_by_choice: boolean;
  play_drawn: boolean;
  max_stake: number;
  last_card_duel: boolean;
  hand_size: number;
  stacking: boolean;
  four_on_two: boolean;
  seven_zero: boolean;
  jump_in: boolean;
  draw_to_match: boolean;
  repeat_picks: boolean;
  bluffing: boolean;
  shuffle_hands: boolean;
  partners: boolean;
  multiples: boolean;
  force_play: boolean;
  even_picks: boolean;
  slapper_races: boolean;
}
export interface Settings {
  rules: Rules;
  races: "luck" | "reflex";
  auto_press: boolean;
  idle_seconds: number;
  only_host_pauses: boolean;
  forgive_press: boolean;
}
export interface Seat {
  id: number;
  name: string;
  presence: "away" | "dropped" | "here";
  ready: boolean;
  level?: Level;
  headStart?: number;
  extraSeconds?: number;
  slowConnection?: boolean;
  program?: string;
  unnamed?: boolean;
  offline?: boolean;
  look?: Look;
  filler?: boolean;
  guest?: boolean;
  help?: "child" | "unhurried";
}
export interface Watcher {
  id: number;
  name: string;
  seatRequest: "ask" | "promised" | "watch";
  look?: Look;
  guest?: boolean;
  unnamed?: boolean;
}
export interface Score {
  out: number;
  left: number[];
  gained: number[];
  totals: number[];
  winners: number[];
}
export interface ReactionTimes {
  best: number;
  median: number;
}
export interface Honour {
  title: "best_bluff" | "card_whizz" | "fastest_hand" | "good_sport" | "lie_detector" | "quick_hand" | "round_winner" | "sharpest_eye" | "so_close";
  count: number;
}
export interface Summary {
  reflexes: (ReactionTimes | null)[];
  honours: (Honour | null)[];
}
export interface Sheet {
  score: Score;
  hands: [string, number][][];
  rounds: number[][];
  playOn: number | null;
  summary: Summary | null;
  players: Face[];
  playedBy: number[][];
  newcomersTotal: number;
}
export interface Lesson {
  step: number;
  steps: number;
  words: string;
}
export interface Change {
  events: number;
  kind: "came" | "left" | "seated" | "took_over";
  who: Face;
  seat?: number;
  before?: Face;
}
export interface SeasonStanding {
  who: Face;
  wins: number;
  played: number;
}
export interface PastMatch {
  serial: number;
  season: number;
  number: number;
  edition: Edition;
  players: Face[];
  totals: number[];
  winners: number[];
  rounds: number;
  day: string | null;
  inPairs: boolean;
}
export interface PastSeason {
  number: number;
  matches: number;
  standings: SeasonStanding[];
  ended: string | null;
}
export interface Season {
  name: string | null;
  number: number;
  matches: number;
  standings: SeasonStanding[];
  recent: PastMatch[];
  resting: Face[];
  played: number;
  link: number;
  previous?: PastSeason;
}
export interface Minutes {
  target: number;
  short: number;
  long: number;
}
export interface Room {
  code: string;
  stage: "lobby" | "round" | "sheet";
  settings: Settings;
  locked: boolean;
  host: number | null;
  seats: Seat[];
  watchers: Watcher[];
  round: number;
  slower: number | null;
  sheet: Sheet | null;
  evened: boolean;
  struggling: number | null;
  lesson: Lesson | null;
  passed?: boolean;
  actingFor?: number;
  awayHost?: number;
  changes?: Change[];
  joinRequests?: JoinRequest[];
  season?: Season;
  daily?: string;
  minutes?: Minutes[];
}
export interface Patch {
  path: (string | number)[];
  value?: Value;
}
export interface State {
  type: "state";
  now: number;
  firstEvent: number;
  events: GameEvent[];
  scene?: Scene;
  room?: Room;
  patches?: Patch[];
}
export interface PadRow {
  out: number;
  left: Record<number, number | null>;
  gained: Record<number, number>;
}
export interface Pad {
  players: number[];
  names: Record<number, string>;
  rows: PadRow[];
  totals: Record<number, number>;
  winners: number[];
  strikes: number;
  looks: Record<number, Look>;
  wins: Record<number, number>;
  sides: number[][];
  helps: Record<number, "child" | "unhurried">;
  paddles: (number | null)[];
}
export interface Outcome {
  loser: number;
  cause: "false_start" | "lot" | "no_press" | "slowest";
  times: (number | null)[];
  headStarts: number[];
}
export interface UnitScene {
  settings: Settings;
  pad: Pad;
  playing: boolean;
  asleep: boolean;
  turn: number;
  lit: number | null;
  why: "picked" | "racing" | "slap" | "timeout" | null;
  outcome: Outcome | null;
  timers: Timers;
  shot?: number;
}
export interface UnitState {
  type: "unitstate";
  now: number;
  scene: UnitScene;
}
export interface Cue {
  type: "cue";
  turn: number;
  token: string;
}
export interface SteppedIn {
  type: "steppedin";
  seat: number;
}
export interface Forgiven {
  type: "forgiven";
  seat: number;
  button: "done" | "keep" | "race";
}
export interface Reacted {
  type: "reacted";
  player: number;
  emoji: "clap" | "cry" | "fire" | "laugh" | "thumbs_up" | "wow";
}
export interface RoundFile {
  type: "roundfile";
  name: string;
  text: string;
  players: Face[];
}
export interface PastMatches {
  type: "pastmatches";
  before: number;
  matches: PastMatch[];
}
export interface Refusal {
  code: string;
  seat?: number;
  card?: string;
  color?: Color;
  symbol?: string;
  count?: number;
  detail?: string;
}
export interface Refused {
  type: "refused";
  refusal: Refusal;
}
export interface Stalled {
  type: "stalled";
}
export interface Goodbye {
  type: "goodbye";
  reason: "bad_link" | "declined" | "deleted" | "erased" | "full" | "kept_out" | "left" | "locked" | "moved" | "newer" | "no_table" | "one_screen" | "outdated" | "removed" | "replaced" | "server_full" | "stepped_out" | "too_many_codes" | "too_many_sockets" | "unreadable" | "wrong_origin";
  undoable?: boolean;
  erasable?: boolean;
}
export type Update = Greeting | JoinPending | Welcome | State | UnitState | Cue | SteppedIn | Forgiven | Reacted | RoundFile | PastMatches | Refused | Stalled | Goodbye;
export type Message =
  | { type: "hello"; version: number; token?: string | null; screen?: boolean; returning?: boolean; today?: string | null; link?: string | null; deleted?: "erase" | "undo" | null }
  | { type: "join"; name: string; look?: Look | null; unnamed?: boolean }
  | { type: "restyle"; player: number; name?: string | null; look?: Look | null }
  | { type: "claim"; player: number }
  | { type: "letin"; request: number; accept: boolean }
  | { type: "ready" }
  | { type: "hidden" }
  | { type: "tap" }
  | { type: "leave" }
  | { type: "gather" }
  | { type: "askseat" }
  | { type: "react"; emoji: "clap" | "cry" | "fire" | "laugh" | "thumbs_up" | "wow" }
  | { type: "download"; round?: number | null; match?: number | null }
  | { type: "oldermatches"; before: number }
  | { type: "confirm"; player: number }
  | { type: "makehost"; player: number }
  | { type: "newlink" }
  | { type: "act"; action: string; turn?: number | null; seat?: number | null }
  | { type: "timer"; turn: number }
  | { type: "hit"; turn: number; token?: string | null; claimed?: number; seat?: number | null }
  | { type: "lift"; seat: number }
  | { type: "pause" }
  | { type: "resume" }
  | { type: "pair"; player: number; partner: number }
  | { type: "shufflepairs" }
  | { type: "choosehelp"; player: number; help: "child" | "unhurried" | null }
  | { type: "boost"; player: number; head_start: number; extra_seconds: number }
  | { type: "evenup"; accept: boolean }
  | { type: "configure"; settings: Settings }
  | { type: "addbot"; level: Level; program?: string | null }
  | { type: "setbot"; player: number; level: Level; program?: string | null }
  | { type: "remove"; player: number }
  | { type: "lock"; locked: boolean }
  | { type: "admit"; player: number; bot?: number | null }
  | { type: "declineseat"; player: number }
  | { type: "slower"; accept: boolean }
  | { type: "start" }
  | { type: "playon" }
  | { type: "reset" }
  | { type: "tolobby" }
  | { type: "keep"; name: string }
  | { type: "newseason" }
  | { type: "undoseason"; number?: number | null }
  | { type: "eraseseasons" }
  | { type: "deletetable" }
  | { type: "playpause" }
  | { type: "sit"; number: number }
  | { type: "stand"; number: number }
  | { type: "rename"; number: number; name: string }
  | { type: "takepaddle"; seat: number; number: number | null }
  | { type: "enterround"; place: number; out: number; left: Record<number, number | null> }
  | { type: "removeround"; place: number; rounds: number }
  | { type: "rematch" }
  | { type: "pong"; number: number };
export interface Frame {
  hands: string[][];
  top: string;
  color: Color | null;
  direction: number;
  drawCount: number;
  scores: number[];
  phase: string;
  actor: number | null;
  events: GameEvent[];
}
export interface Moment {
  frame: number;
  kind: "bluff" | "bluff_called" | "caught" | "close" | "duel" | "flood" | "lead" | "missed_win" | "needless_draw" | "shed" | "slap" | "stopped" | "swap" | "timeout" | "wild_kept" | "wild_spent" | "windfall" | "wrong_color";
  seat: number;
  target?: number;
  card?: string;
  color?: Color;
  count?: number;
  held?: number;
  good?: boolean;
}
export interface Replay {
  rules: Rules;
  names: string[];
  looks: (Look | null)[];
  frames: Frame[];
  moments: Moment[];
  result: Score | null;
  cutShort?: boolean;
}
export interface Field {
  name: string;
  default: Value;
  choices?: string[];
  least?: number;
  most?: number;
  least_above_zero?: number;
}
export interface Needs {
  switches: Record<string, boolean>;
  players: number;
  people: number;
}
export interface Form {
  lengths: Record<string, Record<string, Value>>;
  paces: Record<string, Record<string, Value>>;
  houses: Record<string, Record<string, Value>>;
  standard: Record<string, Value>;
  rules: Field[];
  table: Field[];
  groups: Record<string, string[]>;
  needs: Record<string, Needs>;
}
export interface NewTable {
  settings: Settings;
  name?: string | null;
  bots?: Level[];
  start?: boolean;
  guided?: boolean;
  mode?: "passed" | "phones" | "unit";
  company?: string[];
  unnamed?: number[];
  looks?: Look[];
  pairs?: [number, number][];
  daily?: string | null;
  helps?: ("child" | "unhurried" | null)[];
}
export interface Share {
  link: string | null;
  service: string;
}
export interface Invite {
  link: string | null;
  reach: "anywhere" | "nowhere" | "wifi";
  qr: string[];
  port: number;
  share: Share | null;
}
export interface KeptTable {
  code: string;
  name: string;
  link: string;
  deleted: boolean;
}

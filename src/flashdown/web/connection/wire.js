// The shapes of what the server sends: `updates.py`, `events.py` and `frames.py` are their source.

export {}; // Only types are here, so no page fetches this file.

/**
 * @typedef {"red" | "yellow" | "green" | "blue"} Color
 * @typedef {string} Edition
 * @typedef {"easy" | "normal" | "hard"} Level
 * @typedef {string | number | boolean} Value
 * @typedef {{edition: Edition, target: number, scoring: string} & Record<string, Value>} Rules
 * @typedef {{rules: Rules, [option: string]: Value | Rules}} Settings
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {Value} default
 * @property {string[]} [choices]
 * @property {number} [least]
 * @property {number} [most]
 * @property {number} [least_above_zero]
 *
 * @typedef {Record<string, Record<string, Value>>} Presets
 * @typedef {{lengths: Presets, paces: Presets, houses: Presets, standard: Record<string, Value>, rules: Option[], table: Option[]}} Form
 * @typedef {Record<Edition, Form>} Forms
 * @typedef {{link: string | null, reach: "anywhere" | "wifi" | "nowhere", qr: string[], port: number, share: {link: string | null, service: string} | null}} Invite
 */

/**
 * @typedef {object} Face
 * @property {number} id
 * @property {string} name
 * @property {Level | null} [level]
 * @property {boolean} [unnamed]
 * @property {string} [given] Added by the page: what the table calls someone unnamed.
 * @property {Look} [look] A result that was stored before there were looks has none.
 * @property {Look} [ownLook] Added by the page, where `look` has a partner's colour.
 *
 * @typedef {{picture: string | null, tint: string}} Look A bot has no picture but its own.
 *
 * @typedef {{events: number, kind: string, who: Face, seat?: number, before?: Face}} Change
 * @typedef {{id: number, name: string, wants: "seat" | "return" | "join" | "screen", asks: number | null, look?: Look}} Knock
 */

/**
 * @typedef {Face & SeatState} Seat
 *
 * @typedef {object} SeatState
 * @property {Level | null} level
 * @property {"here" | "dropped" | "away"} presence
 * @property {boolean} ready
 * @property {boolean} [filler] A bot that only makes up a pair.
 * @property {boolean} [guest] At a kept table, someone who is not yet a member.
 * @property {boolean} [offline]
 * @property {boolean} [slowLink]
 * @property {string} [program]
 * @property {number} [headStart]
 * @property {number} [extraSeconds]
 *
 * @typedef {{id: number, name: string, seatRequest: "watch" | "ask" | "promised", look?: Look, guest?: boolean}} Watcher
 * @typedef {{out: number, left: number[], gained: number[], totals: number[], winners: number[]}} Score
 */

/**
 * @typedef {object} Sheet
 * @property {Score} score
 * @property {[string, number][][]} hands
 * @property {number[][]} rounds
 * @property {number | null} playOn
 * @property {Summary | null} summary Once the match is over.
 * @property {Face[]} players Who finished this round, by seat, and then the others who played in the match.
 * @property {number[][]} playedBy For each round and seat, a place among those.
 * @property {number} newcomersTotal
 *
 * @typedef {object} Summary
 * @property {({best: number, median: number} | null)[]} reflexes
 * @property {{title: string, seats: number[], count: number}[]} honours
 */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {"lobby" | "round" | "sheet"} stage
 * @property {Settings} settings
 * @property {boolean} locked
 * @property {number | null} host
 * @property {Seat[]} seats
 * @property {Watcher[]} watchers
 * @property {number} round
 * @property {number | null} slower
 * @property {Sheet | null} sheet
 * @property {boolean} evened
 * @property {number | null} struggling
 * @property {{step: number, steps: number, words: string} | null} lesson
 * @property {boolean} [passed]
 * @property {number} [standsInFor] The host, while someone only stands in.
 * @property {number} [awayHost] The same, also once someone has taken the role.
 * @property {Change[]} [changes]
 * @property {Knock[]} [knocks]
 * @property {Season} [season] Once the table has a name or has finished a match.
 * @property {string} [daily] The date, while its deal is in play or on the sheet.
 */

/**
 * @typedef {object} Season
 * @property {string | null} name Once the table is kept.
 * @property {number} number
 * @property {number} matches
 * @property {Standing[]} standings Most wins first.
 * @property {PastMatch[]} recent Newest first.
 * @property {Face[]} resting Those who were not there for the deal.
 * @property {number} played In all seasons, and so the latest match's serial.
 * @property {number} link Goes up when the host's link is replaced.
 * @property {PastSeason} [previous]
 *
 * @typedef {{number: number, matches: number, standings: Standing[], ended: string | null}} PastSeason
 * @typedef {{who: Face, wins: number, played: number}} Standing
 * @typedef {{serial: number, season: number, number: number, edition: Edition, players: Face[], totals: number[], winners: number[], rounds: number, day: string | null, inPairs: boolean}} PastMatch
 */

/**
 * @typedef {object} Race
 * @property {"slap" | "duel"} kind
 * @property {number[]} racers
 * @property {number} count
 * @property {"staked" | "waiting" | "cued" | "stopped" | "lot"} stage
 * @property {number} since
 * @property {number[]} pressed
 * @property {number[]} early
 */

/**
 * @typedef {object} Timers
 * @property {{length: number, ends?: number, left?: number}} [clock]
 * @property {Race} [race]
 * @property {{reason: string, by: string | null, anyoneResumes: boolean}} [pause]
 * @property {boolean} [pauseWanted]
 * @property {number} [countEnds]
 * @property {boolean} [unoWait]
 * @property {number[]} [waitingFor]
 * @property {{seat: number, ends: number}} [launch] The suspense after a press of the launcher.
 * @property {number} [owedAt] When an owed press makes itself.
 */

/**
 * @typedef {object} Play
 * @property {number} deal
 * @property {number} turn
 * @property {string[]} hand
 * @property {string[]} bluffs
 * @property {number[]} counts
 * @property {number[]} scores
 * @property {number[]} headStarts
 * @property {string} top
 * @property {Color | null} color
 * @property {number} direction
 * @property {number} drawCount
 * @property {string} phase
 * @property {number | null} actor
 * @property {number | null} openSeat
 * @property {{seat: number | null, color: Color | null, count: number, wrong: number} | null} attack
 * @property {string[]} legal
 * @property {number} [stack]
 * @property {string[]} [partnerHand]
 * @property {Timers} timers
 * @property {Prompt} prompt
 *
 * @typedef {{key: string, mine?: boolean, seats?: number[], card?: string, color?: Color, symbol?: string, count?: number}} Prompt
 */

/**
 * @typedef {{cards: string[], moves: Record<string, number>, back: boolean}} StoodIn What a bot did for this player.
 *
 * @typedef {object} Scene
 * @property {number | null} you
 * @property {number | null} seat
 * @property {boolean} missedTurn
 * @property {number | null} idleEnds
 * @property {Play | null} play
 * @property {number} [cover]
 * @property {StoodIn} [stoodIn]
 * @property {boolean} [owns] This page has one of the host's own tokens.
 * @property {boolean} [borrowed] Another player let this page into the host's seat.
 */

/**
 * @typedef {{loser: number, cause: string, times: Record<number, number | null>}} Outcome
 *
 * @typedef {object} Pad By the players' numbers.
 * @property {number[]} players
 * @property {Record<number, string>} names
 * @property {{out: number, left: Record<number, number | null>, gained: Record<number, number>}[]} rows
 * @property {Record<number, number>} totals
 * @property {number[]} winners
 * @property {number} strikes How often rounds were taken off.
 * @property {Record<number, Look>} looks
 * @property {Record<number, number>} wins Of earlier matches.
 * @property {number[][]} sides Who scores together: pairs, or each alone.
 * @property {Record<number, Look>} ownLooks Added by the page, which gives partners one colour in `looks`.
 *
 * @typedef {object} UnitScene
 * @property {Settings} settings
 * @property {Pad} pad
 * @property {boolean} playing
 * @property {boolean} asleep
 * @property {number} turn
 * @property {number | null} lit
 * @property {"picked" | "timeout" | "racing" | "slap" | null} why
 * @property {Outcome | null} outcome
 * @property {number} [shot] How many cards a launcher last said to take.
 * @property {Timers} timers
 */

/**
 * @typedef {object} GameEvent
 * @property {string} type
 * @property {number} [seat]
 * @property {number} [by]
 * @property {number} [direction]
 * @property {number} [target]
 * @property {string} [card]
 * @property {string[]} [cards]
 * @property {Color} [color]
 * @property {number} [count]
 * @property {string} [cause]
 * @property {boolean} [bluff]
 * @property {"slap" | "duel"} [kind]
 * @property {number | null} [margin]
 * @property {[number, number | null][]} [times]
 */

/**
 * @typedef {object} Replay
 * @property {Rules} rules
 * @property {string[]} names Each is empty if the file has none.
 * @property {(Look | null)[]} looks Null where the file has none.
 * @property {Frame[]} frames The deal, and one after each move.
 * @property {Score | null} result
 * @property {boolean} [cutShort] Today's rules refuse the next move, so only the stored result is left.
 */

/**
 * @typedef {object} Frame
 * @property {string[][]} hands
 * @property {string} top
 * @property {Color | null} color
 * @property {number} direction
 * @property {number} drawCount
 * @property {number[]} scores
 * @property {string} phase
 * @property {number | null} actor
 * @property {GameEvent[]} events What led to it, with nothing hidden.
 * @property {Decision | null} next
 *
 * @typedef {{seat: number, action: string, advice: string}} Decision
 */

/**
 * @typedef {{code: string, seat?: number, card?: string, color?: Color, symbol?: string, count?: number, detail?: string}} Refusal
 * @typedef {{type: "state", now: number, scene: Scene, firstEvent: number, events: GameEvent[], room?: Room}} State
 * @typedef {{type: "greeting", edition: Edition, host: string | null, absent?: Face[], closed?: string, taken?: Look[], title?: string}} Greeting
 * @typedef {{type: "knocked", knock: Knock, asked: string | null}} Knocked
 * @typedef {{type: "cue", turn: number, token: string}} Cue
 * @typedef {{type: "reacted", player: number, emoji: string}} Reacted
 * @typedef {{type: "roundfile", name: string, text: string, players: Face[]}} RoundFile
 * @typedef {{type: "pastmatches", before: number, matches: PastMatch[]}} PastMatches
 * @typedef {{type: "welcome", token: string, name?: string, look?: Look}} Welcome
 * @typedef {{type: "goodbye", reason: string, undoable?: boolean, erasable?: boolean}} Goodbye
 * @typedef {State | Greeting | Knocked | Cue | Reacted | RoundFile | PastMatches | Welcome | Goodbye
 *   | {type: "unitstate", now: number, scene: UnitScene}
 *   | {type: "stalled"}
 *   | {type: "helped", seat: number}
 *   | {type: "refused", refusal: Refusal}} Update
 * @typedef {{type: string, [field: string]: unknown}} Message
 */

// Where each seat is round the table. Places go clockwise from the bottom.

/** On a phone, people sit along two sides. @type {(place: number, count: number) => {row: string, x: number, across: number}} */
export function inRows(place, count) {
  const near = count <= 5 ? 1 : count <= 8 ? 3 : 5;
  const [beside, far] = [(near - 1) / 2, count - near];
  if (place > beside && place <= beside + far)
    return { row: "far", x: (place - beside - 0.5) / far, across: far };
  return { row: "near", x: 0.5 + (place > beside ? count - place : -place) / near, across: near };
}

/** On a wide screen, on all four. `along` runs left to right, or top to bottom. @type {(place: number, count: number) => {edge: string, along: number}} */
export function inRing(place, count) {
  const far = count <= 7 ? (count - 1) % 2 : count - 7;
  const side = (count - 1 - far) / 2;
  if (place === 0) return { edge: "near", along: 0.5 };
  if (place <= side) return { edge: "left", along: 1 - (place - 0.5) / side };
  if (place <= side + far) return { edge: "far", along: 0.5 + (place - side - (far + 1) / 2) / 3 };
  return { edge: "right", along: (place - side - far - 0.5) / side };
}

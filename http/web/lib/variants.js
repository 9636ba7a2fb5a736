// What the pages need to know of each variant to draw it and to speak of it. The server alone says what is legal.

const BOARD = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3";

/** @param {string} names */
const squares = (names) => names.split(" ");

/** @type {Variant} */
export const DEFAULT_VARIANT = "hnefatafl";

/** @type {Record<Variant, VariantFacts>} */
export const VARIANTS = {
  hnefatafl: {
    title: "Hnefatafl",
    goal: "a corner",
    startFen: `${BOARD} a 0 1`,
    kingsSquares: squares("a1 a9 i1 i9 e5"),
    camps: [],
    exits: squares("a1 a9 i1 i9"),
    kingsWalls: [],
    drawnAtQuietPlies: 50,
  },
  ashton: {
    title: "Ashton Tablut",
    goal: "the edge",
    startFen: `${BOARD} d 0 1`,
    kingsSquares: ["e5"],
    camps: squares("a4 a5 a6 b5 d1 e1 f1 e2 i4 i5 i6 h5 d9 e9 f9 e8"),
    exits: squares("a1 a2 a3 a7 a8 a9 b1 b9 c1 c9 g1 g9 h1 h9 i1 i2 i3 i7 i8 i9"),
    kingsWalls: ["e5"],
    historyMatters: true,
  },
};

/** The variant that an address or a form names, in any letter case. @param {unknown} name @returns {Variant} */
export function variantNamed(name) {
  const key = String(name).trim().toLowerCase();
  return Object.hasOwn(VARIANTS, key) ? /** @type {Variant} */ (key) : DEFAULT_VARIANT;
}

/** For addresses, which leave the default out. @param {Variant} variant */
export const unlessDefault = (variant) => (variant === DEFAULT_VARIANT ? null : variant);

export const VARIANT_TITLES = Object.fromEntries(Object.entries(VARIANTS).map(([name, { title }]) => [name, title]));

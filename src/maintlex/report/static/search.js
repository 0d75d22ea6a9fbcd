// The search box: whole words, "phrases in quotes", and beginnings* of words.

const LETTER = "\\p{L}\\p{N}\\p{M}";
const PIECE = new RegExp(`[${LETTER}]+`, "gu");
// These scripts put no spaces between words.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

// Without apostrophes, won't, won’t and wont are one word.
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/['’‘`´ʼ\u0300-\u036f]/g, "");
// SAP pads its numbers with zeros, which nobody types.
const unpadded = (name) => name.toLowerCase().replace(/^0+(?=.)/, "");

let searchable;
function searchIndex() {
  return (searchable ??= {
    texts: TEXTS.raw.map((raw, text) => folded(`${raw}\n${TEXTS.clean[text]}`)),
    orders: ROWS.order?.map(unpadded),
    assets: ASSET?.names.map(unpadded),
  });
}

function endingsOf(word) {
  if (!/^[a-z]{3,}$/.test(word)) return "";
  return word.endsWith("e") ? "[sd]?" : `(?:e?s|${word.at(-1)}?(?:ed|ing))?`;
}

// Return a test of a folded text.
function termMatcher(term, quoted) {
  const pieces = folded(term).match(PIECE);
  if (!pieces) return (text) => text.includes(term);
  const [start, end] = UNSPACED.test(term) ? ["", ""] : [`(?<![${LETTER}])`, `(?![${LETTER}])`];
  const ending = term.endsWith("*") ? "" : `${quoted ? "" : endingsOf(pieces.at(-1))}${end}`;
  const pattern = new RegExp(`${start}${pieces.join(`[^${LETTER}\\n]+`)}${ending}`, "u");
  return (text) => text.includes(pieces[0]) && pattern.test(text);
}

// Each term must be in the text, or be the asset's name or the order's number.
function searchRows(rows, query) {
  for (const [, phrase, word] of query.replace(/[“”„«»]/g, '"').matchAll(/"([^"]*)"?|([^\s"]+)/g)) {
    const term = (phrase ?? word).trim();
    const { texts, orders, assets } = searchIndex();
    const inText = texts.map(termMatcher(term, word === undefined));
    const key = unpadded(term);
    rows = rows.filter((row) => inText[ROWS.text[row]] || assets?.[ASSET.codes[row]] === key || orders?.[row] === key);
  }
  return rows;
}

/** A column's name without case, punctuation or the path of a nested field: `row.Sentence_A` is `sentencea`. */
export function normalName(name: string): string {
  const own = /^\w+(\.[A-Za-z_]\w{3,})+$/.test(name) ? name.slice(name.lastIndexOf('.') + 1) : name;
  return own
    .normalize('NFKC')
    .toLowerCase()
    .replace(/ \(\d+\)$|[^\p{L}\p{N}]/gu, '');
}

const STEM = '(?:sentences?|sent|sen|questions?|texts?|string|phrase|utterance|s|q|t)';
const side = (marks: string): RegExp => new RegExp(`^(?:${STEM}(?:${marks})|(?:${marks})${STEM}?)$`);
const REFERENCE = /^(reference|ref|query|qtext|question|anchor)(sent|sentence|text)?$/;

/** The usual names of the two sentences, the most trusted first. */
export const SENTENCE_NAMES: [first: RegExp, second: RegExp][] = [
  [side('1|a|one|first|left'), side('2|b|two|second|right')],
  [
    REFERENCE,
    /^(candidate|cand|answer|atext|passage|document|response|sentence|paraphrase|hypothesis)(sent|sentence|text)?$/,
  ],
  [/^premise$/, /^hypothesis$/],
  [
    /^(source|src|original|input)(sentence|text)?$/,
    /^(target|tgt|trg|paraphrase|paraphrased|rewrite|candidate|output)(sentence|text)?$/,
  ],
  [/^(sentence|text)$/, /^(paraphrase|textpair|candidate)$/],
];

/** Each list is in order of trust. */
export const LABEL_NAMES = [
  /^labels?$/,
  /^(quality|(is)?duplicate|(is)?paraphrase|(gold|binary|true)label|gold)$/,
  /^(class|target|y|(is)?(match|similar|same|equivalent|correct|relevant)|labeltext|judge?ment)$/,
];
export const SCORE_NAMES = [
  /^scores?$/,
  /^((relatedness|similarity|sim|relevance|gold|human|mean|avg|average)(score|rating)|relatedness|similarity)$/,
  /^(sim|relevance|ratings?|grades?)$/,
];
export const SET_NAMES = [/^(set|group|block)(id|no|number)?$/, /^(qid|(query|question|reference|ref)id)$/];

const BOOKKEEPING =
  /^(unnamed\d*|indexlevel\d|.*((?<!val)id|idx|index)\d?|n[or]|num|number|row|line|year|fold|split|.*length|len\d?)$/;

/** Ids and the like, which are no label even when they hold only 0 and 1. */
export function isBookkeepingName(name: string): boolean {
  return BOOKKEEPING.test(normalName(name));
}

export function isReferenceName(name: string): boolean {
  return REFERENCE.test(normalName(name)) || /^(source|original)(sentence|text)?$/.test(normalName(name));
}

export function isAnswerName(name: string): boolean {
  return [...LABEL_NAMES, ...SCORE_NAMES].some((pattern) => pattern.test(normalName(name)));
}

export function isRoleName(name: string): boolean {
  const normal = normalName(name);
  const patterns = [...SENTENCE_NAMES.flat(), ...LABEL_NAMES, ...SCORE_NAMES];
  return normal.length > 1 && !name.endsWith('.') && patterns.some((pattern) => pattern.test(normal));
}

/** Whether a row of cells is a header that names both sentences, or a wide table's candidates. */
export function namesSentences(cells: readonly string[]): boolean {
  const names = cells
    .filter((cell) => cell.length < 30 && !/[.?!]$/.test(cell))
    .map(normalName)
    .filter((name) => name.length > 1);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  const isWide = has(REFERENCE) && names.some(candidateSuffix);
  return isWide || SENTENCE_NAMES.some(([first, second]) => has(first) && has(second));
}

const CANDIDATE = '(?:candidate|cand|paraphrase|answer|option|hypothesis|hyp|sentence|c)';
const SCORE = '(?:score|label|rating|grade|s)';
/** Data frames number a repeated name: `candidate.1`, `candidate...4` or `candidate_duplicated_0`. */
const SUFFIX = String.raw`(?:duplicated)?(\d*|[a-h])`;
const NUMBERED_CANDIDATE = new RegExp(`^${CANDIDATE}${SUFFIX}(?:(?<=\\d|${CANDIDATE}[a-h])text)?$`);
const NUMBERED_SCORE = new RegExp(`^${SCORE}${SUFFIX}$|^${CANDIDATE}${SUFFIX}${SCORE}$`);

/** The `2` of `candidate_2`. It is empty for `candidate`, and undefined for a name of another kind. */
export function candidateSuffix(name: string): string | undefined {
  return NUMBERED_CANDIDATE.exec(normalName(name))?.[1];
}

/** The same for `score2` or `candidate_2_score`. */
export function scoreSuffix(name: string): string | undefined {
  const match = NUMBERED_SCORE.exec(normalName(name));
  return match?.[1] ?? match?.[2];
}
